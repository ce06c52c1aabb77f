package dev.waybill.payroll.payslip.domain;

/** Why an employee cannot be calculated. */
public record Problem(String employeeId, String name, String reason) {}
