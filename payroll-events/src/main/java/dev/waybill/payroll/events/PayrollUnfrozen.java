package dev.waybill.payroll.events;

import dev.waybill.events.Event;
import java.time.YearMonth;

/**
 * An approval has been withdrawn, before anything was issued.
 *
 * @param step counted together with {@link PayrollFrozen#step()}
 */
@Event(name = "PayrollUnfrozen", aggregate = "pay-run", key = "month")
public record PayrollUnfrozen(
    YearMonth month, int revision, int step, String unfrozenBy, String reason) {}
