package dev.waybill.payroll.events.input;

import dev.waybill.events.Event;
import java.time.LocalDate;

/**
 * Leave between two dates, both included. Versions are compared per employee and {@code leaveId}.
 *
 * @param halfDay whether half of each date is taken
 */
@Event(name = "LeaveRecorded", aggregate = "leave", key = "employeeId")
public record LeaveRecorded(
    String employeeId,
    String leaveId,
    long version,
    Approval status,
    LocalDate from,
    LocalDate to,
    boolean halfDay,
    boolean paid) {}
