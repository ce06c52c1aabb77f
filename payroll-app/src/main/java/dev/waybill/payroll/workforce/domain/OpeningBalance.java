package dev.waybill.payroll.workforce.domain;

import java.math.BigDecimal;

/** Pay and tax of the current tax year from before this payroll first paid the employee. */
public record OpeningBalance(String employeeId, BigDecimal payToDate, BigDecimal taxToDate) {}
