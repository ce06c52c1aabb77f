package dev.waybill.payroll.common;

/** A rule of payroll forbids what was asked. The message says which, and what to do. */
public final class Refusal extends RuntimeException {
  public Refusal(String message) {
    super(message);
  }
}
