/** Stores employees' terms, leave, overtime and expenses. */
@NullMarked
package dev.waybill.payroll.workforce;

import org.jspecify.annotations.NullMarked;
