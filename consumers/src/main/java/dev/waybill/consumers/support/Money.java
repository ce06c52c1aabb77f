package dev.waybill.consumers.support;

import dev.waybill.inbox.NotRetryableException;
import dev.waybill.payroll.events.Amounts;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Checks the amounts in events, which PostgreSQL would otherwise round without a word. */
public final class Money {
  private static final int LONG_DIGITS = 18;

  private Money() {}

  /** Returns the amount with two decimals, or parks the event if that would change it. */
  public static BigDecimal exact(@Nullable BigDecimal pounds) {
    if (pounds == null) {
      throw new NotRetryableException("An amount is missing");
    }
    if (pounds.scale() == 2 && pounds.precision() <= LONG_DIGITS) {
      return pounds;
    }
    try {
      return BigDecimal.valueOf(pounds.scaleByPowerOfTen(2).longValueExact(), 2);
    } catch (ArithmeticException inexact) {
      throw new NotRetryableException("An amount has a fraction of a penny, or is too large");
    }
  }

  public static Amounts exact(Amounts amounts) {
    return new Amounts(
        exact(amounts.gross()),
        exact(amounts.tax()),
        exact(amounts.employeeNic()),
        exact(amounts.employerNic()),
        exact(amounts.expenses()),
        exact(amounts.recovered()),
        exact(amounts.net()));
  }
}
