/** The payroll journal by department, checked against payroll's control totals. */
@NullMarked
package dev.waybill.consumers.finance;

import org.jspecify.annotations.NullMarked;
