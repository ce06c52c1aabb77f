package dev.waybill.payroll.payrun.domain;

public enum RunState {
  /**
   * Holds no payslips, and counts as no run at all. Kept so that its revisions are never reused.
   */
  DISCARDED,
  CALCULATING,
  CALCULATED,
  FROZEN,
  ISSUING,
  ISSUED,
  CLOSED;

  public boolean reached(RunState state) {
    return compareTo(state) >= 0;
  }

  public boolean working() {
    return this == CALCULATING || this == ISSUING;
  }
}
