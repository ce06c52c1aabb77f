package dev.waybill.payroll.common;

public final class NotFound extends RuntimeException {
  public NotFound(String message) {
    super(message);
  }
}
