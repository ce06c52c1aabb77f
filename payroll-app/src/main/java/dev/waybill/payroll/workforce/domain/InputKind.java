package dev.waybill.payroll.workforce.domain;

public enum InputKind {
  EMPLOYEE,
  OVERTIME,
  LEAVE,
  EXPENSE
}
