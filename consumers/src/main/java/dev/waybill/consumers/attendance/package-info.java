/** Locks a month's attendance while its payroll is frozen. */
@NullMarked
package dev.waybill.consumers.attendance;

import org.jspecify.annotations.NullMarked;
