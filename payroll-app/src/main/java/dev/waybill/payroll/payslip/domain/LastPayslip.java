package dev.waybill.payroll.payslip.domain;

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
  boolean paidElsewhereThan(Payslip.Payee payee) {
    return !Objects.equals(sortCode, payee.sortCode())
        || !Objects.equals(accountNumber, payee.accountNumber());
  }
}
