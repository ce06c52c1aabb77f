/** Who did what, and when. */
@NullMarked
package dev.waybill.payroll.audit;

import org.jspecify.annotations.NullMarked;
