/** The pay run: its states, guards and events. */
@NullMarked
package dev.waybill.payroll.payrun.domain;

import org.jspecify.annotations.NullMarked;
