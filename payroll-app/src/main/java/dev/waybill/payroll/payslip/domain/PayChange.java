package dev.waybill.payroll.payslip.domain;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.workforce.domain.Terms;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How an employee's pay differs from the month before.
 *
 * @param previousNet null if they were not paid then
 * @param net null if they are not paid now
 * @param bankChanged whether the account differs from the one on their last payslip
 */
public record PayChange(
    String employeeId,
    String name,
    String department,
    @Nullable BigDecimal previousNet,
    @Nullable BigDecimal net,
    BigDecimal change,
    boolean bankChanged) {
  /** Cumulative tax moves nearly everyone's pay by pennies, which would bury what matters. */
  private static final BigDecimal WORTH_A_LOOK = BigDecimal.ONE;

  /** Empty if there is nothing for an approver to look at. */
  public static Optional<PayChange> between(
      @Nullable LastPayslip last, @Nullable Payslip now, YearMonth month, Terms terms) {
    BigDecimal before =
        last != null && last.month().equals(month.minusMonths(1)) ? last.net() : null;
    BigDecimal net = now == null ? null : now.amounts().net();
    BigDecimal change =
        requireNonNullElse(net, Money.ZERO).subtract(requireNonNullElse(before, Money.ZERO));
    boolean bankChanged = last != null && now != null && last.paidElsewhereThan(now.payee());
    return bankChanged
            || (before == null) != (net == null)
            || change.abs().compareTo(WORTH_A_LOOK) >= 0
        ? Optional.of(
            new PayChange(
                terms.employeeId(),
                terms.name(),
                terms.department(),
                before,
                net,
                change,
                bankChanged))
        : Optional.empty();
  }
}
