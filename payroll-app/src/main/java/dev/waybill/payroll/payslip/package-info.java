/** Stores, finds and renders payslips. */
@NullMarked
package dev.waybill.payroll.payslip;

import org.jspecify.annotations.NullMarked;
