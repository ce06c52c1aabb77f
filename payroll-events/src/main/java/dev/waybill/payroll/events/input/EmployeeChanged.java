package dev.waybill.payroll.events.input;

import dev.waybill.events.Event;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * An employee's terms from a date until their next change. Versions are compared among events with
 * the same employee and {@code effectiveFrom}. Let them rise per employee: an event puts off or
 * withdraws a leave date only if its version is above those that gave it.
 *
 * @param weeklyHours 37.5 if absent
 * @param taxCode 1257L if absent
 * @param niCategory A if absent
 */
@Event(name = "EmployeeChanged", aggregate = "employee", key = "employeeId")
public record EmployeeChanged(
    String employeeId,
    long version,
    LocalDate effectiveFrom,
    String name,
    @Nullable String department,
    BigDecimal annualSalary,
    @Nullable BigDecimal weeklyHours,
    @Nullable String taxCode,
    @Nullable Boolean month1Basis,
    @Nullable String niCategory,
    @Nullable LocalDate startDate,
    @Nullable LocalDate leaveDate,
    @Nullable String email,
    @Nullable String sortCode,
    @Nullable String accountNumber) {}
