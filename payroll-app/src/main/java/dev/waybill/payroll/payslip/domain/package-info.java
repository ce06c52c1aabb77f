/** The payslip and its pure calculator. */
@NullMarked
package dev.waybill.payroll.payslip.domain;

import org.jspecify.annotations.NullMarked;
