package dev.waybill.payroll.events;

import dev.waybill.events.Event;
import java.time.YearMonth;

/**
 * A second person has approved a revision.
 *
 * @param step rises with each freeze and unfreeze of the month: the highest is the current state
 */
@Event(name = "PayrollFrozen", aggregate = "pay-run", key = "month")
public record PayrollFrozen(YearMonth month, int revision, int step, String frozenBy) {}
