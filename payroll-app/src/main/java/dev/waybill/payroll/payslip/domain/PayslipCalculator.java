package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.payslip.domain.Payslip.Balance;
import dev.waybill.payroll.rates.domain.Paye;
import dev.waybill.payroll.rates.domain.TaxCode;
import dev.waybill.payroll.rates.domain.TaxYear;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.OpeningBalance;
import dev.waybill.payroll.workforce.domain.Terms;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns pay lines into a payslip, on the terms in force on pay day. */
public record PayslipCalculator(YearMonth month, TaxYear rates) {
  /**
   * Throws a {@link Refusal} if the year's rates do not cover the tax code or NI category.
   *
   * @param paidSince the employee's earlier payslips from a month on, which few calculations need
   */
  public Payslip calculate(
      Employment employment,
      List<PayLine> lines,
      @Nullable LastPayslip last,
      @Nullable OpeningBalance opening,
      Function<YearMonth, List<Payslip>> paidSince) {
    Terms terms = employment.nearest(month.atEndOfMonth());
    Balance before = broughtForward(last, opening);
    BigDecimal gross = PayLine.sum(lines, PayLine::taxable);
    BigDecimal expenses = PayLine.sum(lines, line -> !line.taxable());
    boolean afterLeaving = gross.signum() != 0 && hasHadFinalPay(employment, last);
    PayAfterLeaving reversed =
        afterLeaving && gross.signum() < 0
            ? PayAfterLeaving.in(paidSince.apply(firstMonthGone(employment))).reversedBy(gross)
            : PayAfterLeaving.NONE;
    BigDecimal rest = gross.subtract(reversed.pay());
    Payslip.Payee payee =
        afterLeaving && rest.signum() >= 0
            ? Payslip.Payee.of(terms, TaxCode.afterLeaving(terms.taxCode()), true)
            : Payslip.Payee.of(terms, terms.taxCode(), terms.month1Basis());
    Balance beforeRest =
        new Balance(
            before.payToDate().add(reversed.pay()),
            before.taxToDate().add(reversed.tax()),
            before.owed());
    BigDecimal tax = reversed.tax().add(tax(employment, payee, rest, beforeRest));
    BigDecimal employeeNic = rates.nic().employee(terms.niCategory(), gross);
    BigDecimal payable = gross.subtract(tax).subtract(employeeNic).add(expenses);
    // When less than nothing is payable, "recovering" that leaves a net of zero and a larger debt.
    BigDecimal recovered = before.owed().min(payable);
    return new Payslip(
        month,
        payee,
        lines,
        new Amounts(
            gross,
            tax,
            employeeNic,
            rates.nic().employer(terms.niCategory(), gross),
            expenses,
            recovered,
            payable.subtract(recovered)),
        new Balance(
            before.payToDate().add(gross),
            before.taxToDate().add(tax),
            before.owed().subtract(recovered)));
  }

  /** The P45 is taken to go out with the payslip for the month of leaving. */
  private boolean hasHadFinalPay(Employment employment, @Nullable LastPayslip last) {
    return last != null
        && employment.lastEmployed(month).filter(left -> !left.isAfter(last.month())).isPresent();
  }

  /** The first month of this tax year in which a leaver was not employed. */
  private YearMonth firstMonthGone(Employment employment) {
    YearMonth april = TaxYear.aprilOf(month);
    return employment
        .lastEmployed(month)
        .map(left -> left.plusMonths(1))
        .filter(april::isBefore)
        .orElse(april);
  }

  /**
   * A leaver's allowance stops growing in the month they leave: later months' belongs to their next
   * job, and must not come back here as a refund.
   */
  private BigDecimal tax(
      Employment employment, Payslip.Payee payee, BigDecimal gross, Balance before) {
    Paye paye = rates.paye(payee.taxCode());
    if (gross.signum() == 0 && employment.segmentsIn(month).isEmpty()) {
      return Money.ZERO;
    }
    if (payee.month1Basis()) {
      return paye.onMonth1Basis(gross);
    }
    YearMonth employed = employment.lastEmployed(month).orElse(month);
    int taxMonth = employed.isBefore(TaxYear.aprilOf(month)) ? 1 : TaxYear.taxMonth(employed);
    return paye.cumulative(taxMonth, gross, before.payToDate(), before.taxToDate());
  }

  private Balance broughtForward(@Nullable LastPayslip last, @Nullable OpeningBalance opening) {
    YearMonth april = TaxYear.aprilOf(month);
    if (last != null) {
      return last.month().isBefore(april)
          ? new Balance(Money.ZERO, Money.ZERO, last.balance().owed())
          : last.balance();
    }
    return opening == null || month.equals(april)
        ? new Balance(Money.ZERO, Money.ZERO, Money.ZERO)
        : new Balance(opening.payToDate(), opening.taxToDate(), Money.ZERO);
  }
}
