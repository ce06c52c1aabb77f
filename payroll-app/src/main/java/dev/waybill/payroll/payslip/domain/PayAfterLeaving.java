package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.rates.domain.TaxCode;
import java.math.BigDecimal;
import java.util.List;

/** Pay that was taxed without an allowance because it followed a P45, and the tax on it. */
record PayAfterLeaving(BigDecimal pay, BigDecimal tax) {
  static final PayAfterLeaving NONE = new PayAfterLeaving(Money.ZERO, Money.ZERO);

  /** What still stands after these payslips, oldest first, of the months since leaving. */
  static PayAfterLeaving in(List<Payslip> payslips) {
    PayAfterLeaving standing = NONE;
    for (Payslip payslip : payslips) {
      BigDecimal gross = payslip.amounts().gross();
      String code = payslip.payee().taxCode();
      if (gross.signum() < 0) {
        standing = standing.plus(standing.reversedBy(gross));
      } else if (payslip.payee().month1Basis() && code.equals(TaxCode.afterLeaving(code))) {
        standing = standing.plus(new PayAfterLeaving(gross, payslip.amounts().tax()));
      }
    }
    return standing;
  }

  /** The part of a negative gross that undoes this pay, with its share of the tax. */
  PayAfterLeaving reversedBy(BigDecimal gross) {
    BigDecimal part = gross.max(pay.negate());
    return part.signum() == 0
        ? NONE
        : new PayAfterLeaving(part, Money.rounded(tax.multiply(part), pay));
  }

  private PayAfterLeaving plus(PayAfterLeaving other) {
    return new PayAfterLeaving(pay.add(other.pay), tax.add(other.tax));
  }
}
