package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.workforce.domain.Terms;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a calculation needs of the employee's most recent payslip. */
public record LastPayslip(
    YearMonth month,
    BigDecimal net,
    Payslip.Balance balance,
    @Nullable String sortCode,
    @Nullable String accountNumber) {
  boolean paidElsewhereThan(Terms terms) {
    return !Objects.equals(sortCode, terms.sortCode())
        || !Objects.equals(accountNumber, terms.accountNumber());
  }
}
