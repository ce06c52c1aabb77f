package dev.waybill.payroll.events;

import dev.waybill.events.Event;
import java.math.BigDecimal;
import java.time.YearMonth;

/**
 * An employee's provisional cost. Every revision repeats it with a new event id, and may leave the
 * employee out, so add up one revision only. What is really paid is {@link PaySlipIssued}.
 */
@Event(name = "PaySlipCalculated", aggregate = "payslip", key = "employeeId")
public record PaySlipCalculated(
    String employeeId,
    YearMonth month,
    int revision,
    String department,
    BigDecimal gross,
    BigDecimal employerNic) {}
