package dev.waybill.payroll.events;

import dev.waybill.events.Event;
import java.time.YearMonth;

/** A revision of the month is complete, with {@code payslips} {@link PaySlipCalculated} events. */
@Event(name = "PayrollCalculated", aggregate = "pay-run", key = "month")
public record PayrollCalculated(YearMonth month, int revision, int payslips, Amounts totals) {}
