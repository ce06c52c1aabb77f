package dev.waybill.payroll.events.input;

/** Where a request stands. Only what is {@link #APPROVED} affects pay. */
public enum Approval {
  PENDING,
  APPROVED,
  REJECTED,
  CANCELLED
}
