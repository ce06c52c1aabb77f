package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.common.Money;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Predicate;

/**
 * One amount on a payslip.
 *
 * @param earnedIn earlier than the payslip's month for a correction
 */
public record PayLine(Kind kind, YearMonth earnedIn, String detail, BigDecimal amount) {
  public enum Kind {
    SALARY,
    UNPAID_LEAVE,
    OVERTIME,
    EXPENSE
  }

  static BigDecimal sum(List<PayLine> lines, Predicate<PayLine> which) {
    BigDecimal sum = Money.ZERO;
    for (PayLine line : lines) {
      if (which.test(line)) {
        sum = sum.add(line.amount);
      }
    }
    return sum;
  }

  public boolean taxable() {
    return kind != Kind.EXPENSE;
  }
}
