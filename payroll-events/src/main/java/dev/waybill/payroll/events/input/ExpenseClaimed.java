package dev.waybill.payroll.events.input;

import dev.waybill.events.Event;
import java.math.BigDecimal;
import java.time.LocalDate;

/**
 * A claim, reimbursed once, in the month of its date. Versions are compared per employee and {@code
 * claimId}.
 */
@Event(name = "ExpenseClaimed", aggregate = "expense", key = "employeeId")
public record ExpenseClaimed(
    String employeeId,
    String claimId,
    long version,
    Approval status,
    LocalDate date,
    BigDecimal amount) {}
