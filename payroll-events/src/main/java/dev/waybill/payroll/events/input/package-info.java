/**
 * The events that payroll consumes. Each holds the whole state of one thing and the sender's
 * version of it. The highest version wins, so events may repeat and arrive in any order.
 */
@NullMarked
package dev.waybill.payroll.events.input;

import org.jspecify.annotations.NullMarked;
