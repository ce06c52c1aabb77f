package dev.waybill.payroll.events;

import dev.waybill.events.Event;
import java.time.YearMonth;

/**
 * The month is finished. The count and control totals cover all its {@link PaySlipIssued} events,
 * which may reach a consumer before or after this one.
 */
@Event(name = "PayrollClosed", aggregate = "pay-run", key = "month")
public record PayrollClosed(YearMonth month, int payslips, Amounts totals) {}
