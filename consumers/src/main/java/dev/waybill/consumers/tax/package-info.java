/** Tax and National Insurance per employee and month, and what is owed to HMRC. */
@NullMarked
package dev.waybill.consumers.tax;

import org.jspecify.annotations.NullMarked;
