package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.common.Money;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One amount on a payslip.
 *
 * @param earnedIn earlier than the payslip's month for a correction
 * @param time the days, or hours of overtime, that it pays for or takes back; zero for an expense,
 *     and for a correction that only changes their price
 */
public record PayLine(
    Kind kind, YearMonth earnedIn, String detail, BigDecimal time, BigDecimal amount) {
  public enum Kind {
    SALARY,
    UNPAID_LEAVE,
    OVERTIME,
    EXPENSE
  }

  static BigDecimal sum(List<PayLine> lines, Predicate<PayLine> which) {
    return total(lines, which, PayLine::amount);
  }

  static BigDecimal timeIn(List<PayLine> lines, Predicate<PayLine> which) {
    return total(lines, which, PayLine::time);
  }

  private static BigDecimal total(
      List<PayLine> lines, Predicate<PayLine> which, Function<PayLine, BigDecimal> part) {
    BigDecimal sum = Money.ZERO;
    for (PayLine line : lines) {
      if (which.test(line)) {
        sum = sum.add(part.apply(line));
      }
    }
    return sum;
  }

  public boolean taxable() {
    return kind != Kind.EXPENSE;
  }
}
