/** The events that payroll publishes. Amounts are pounds, with two decimals. */
@NullMarked
package dev.waybill.payroll.events;

import org.jspecify.annotations.NullMarked;
