package dev.waybill.payroll.events.input;

import dev.waybill.events.Event;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Overtime worked on a date. Versions are compared per employee and {@code entryId}. */
@Event(name = "AttendanceRecorded", aggregate = "attendance", key = "employeeId")
public record AttendanceRecorded(
    String employeeId,
    String entryId,
    long version,
    Approval status,
    LocalDate date,
    BigDecimal overtimeHours,
    BigDecimal multiplier) {}
