/** Starts the whole system on one machine, and runs a month of payroll through it. */
@NullMarked
package dev.waybill.launcher;

import org.jspecify.annotations.NullMarked;
