/** Monthly UK payroll. */
@NullMarked
package dev.waybill.payroll;

import org.jspecify.annotations.NullMarked;
