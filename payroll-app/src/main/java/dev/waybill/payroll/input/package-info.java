/** Takes in changes to the workforce, and keeps evidence of each. */
@NullMarked
package dev.waybill.payroll.input;

import org.jspecify.annotations.NullMarked;
