package dev.waybill.payroll.common;

import org.jspecify.annotations.Nullable;

/**
 * What is wrong with one value. It never repeats the value, which may be someone's pay.
 *
 * @param line where the value stands, if it came from a file
 */
public record Fault(@Nullable Long line, String column, String message) {
  public Fault onLine(long number) {
    return new Fault(number, column, message);
  }

  @Override
  public String toString() {
    return ((line == null ? "" : "line " + line + ": ") + column).strip() + " " + message;
  }
}
