/** The failures, checks and arithmetic that every feature uses. Plain Java. */
@NullMarked
package dev.waybill.payroll.common;

import org.jspecify.annotations.NullMarked;
