/** Drives a month's run through its steps. */
@NullMarked
package dev.waybill.payroll.payrun;

import org.jspecify.annotations.NullMarked;
