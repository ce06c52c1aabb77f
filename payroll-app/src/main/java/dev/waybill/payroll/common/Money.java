package dev.waybill.payroll.common;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Pounds, exact to the penny. */
public final class Money {
  public static final BigDecimal ZERO = new BigDecimal("0.00");

  private Money() {}

  /** The one rounding of a pay line: half up, after all the multiplying. */
  public static BigDecimal rounded(BigDecimal dividend, BigDecimal divisor) {
    return dividend.divide(divisor, 2, RoundingMode.HALF_UP);
  }

  public static BigDecimal roundedDown(BigDecimal pounds) {
    return pounds.setScale(2, RoundingMode.FLOOR);
  }
}
