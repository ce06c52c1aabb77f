package dev.waybill.payroll.events;

import dev.waybill.events.Event;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/**
 * A final payslip, paid on the month's last day. There is at most one per employee and month, and
 * it never changes.
 */
@Event(name = "PaySlipIssued", aggregate = "payslip", key = "employeeId")
public record PaySlipIssued(
    String employeeId,
    YearMonth month,
    String name,
    @Nullable String email,
    String department,
    Amounts amounts) {}
