package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipCalculated;
import dev.waybill.payroll.workforce.domain.Terms;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One employee's pay for one month, with the details that were approved along with it. */
public record Payslip(
    YearMonth month, Payee payee, List<PayLine> lines, Amounts amounts, Balance balance) {
  public record Payee(
      String employeeId,
      String name,
      String department,
      @Nullable String email,
      @Nullable String sortCode,
      @Nullable String accountNumber,
      String taxCode,
      boolean month1Basis,
      String niCategory) {
    static Payee of(Terms terms, String taxCode, boolean month1Basis) {
      return new Payee(
          terms.employeeId(),
          terms.name(),
          terms.department(),
          terms.email(),
          terms.sortCode(),
          terms.accountNumber(),
          taxCode,
          month1Basis,
          terms.niCategory());
    }
  }

  /**
   * What is carried into the next payslip.
   *
   * @param owed an overpayment that is still to be recovered
   */
  public record Balance(BigDecimal payToDate, BigDecimal taxToDate, BigDecimal owed) {}

  public PaySlipCalculated calculatedIn(int revision) {
    return new PaySlipCalculated(
        payee.employeeId(),
        month,
        revision,
        payee.department(),
        amounts.gross(),
        amounts.employerNic());
  }
}
