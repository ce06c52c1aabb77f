package dev.waybill.payroll.rates.domain;

import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.common.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Income tax by the exact percentage method, for one code in one tax year. */
public final class Paye {
  private static final BigDecimal TWELVE = BigDecimal.valueOf(12);
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final TaxCode code;
  private final List<Band> bands;

  Paye(TaxCode code, List<Band> bands) {
    this.code = code;
    this.bands = bands;
  }

  /** This month's tax, negative for a refund, given the year's pay and tax before this month. */
  public BigDecimal cumulative(
      int taxMonth, BigDecimal pay, BigDecimal payBefore, BigDecimal taxBefore) {
    BigDecimal limit = Money.roundedDown(pay.multiply(HALF)).max(Money.ZERO);
    return due(BigDecimal.valueOf(taxMonth), payBefore.add(pay)).subtract(taxBefore).min(limit);
  }

  public BigDecimal onMonth1Basis(BigDecimal pay) {
    return cumulative(1, pay, Money.ZERO, Money.ZERO);
  }

  private BigDecimal due(BigDecimal months, BigDecimal payToDate) {
    BigDecimal taxable =
        payToDate.subtract(code.monthlyAllowance().multiply(months)).max(Money.ZERO);
    String flat = code.flat();
    return Money.roundedDown(
        flat == null ? banded(months, taxable) : wholePounds(taxable).multiply(flatRate(flat)));
  }

  private BigDecimal banded(BigDecimal months, BigDecimal taxable) {
    BigDecimal lowerLimit = BigDecimal.ZERO;
    BigDecimal lowerTax = BigDecimal.ZERO;
    for (Band band : bands) {
      BigDecimal upTo = band.upTo();
      if (upTo == null
          || upTo.multiply(months).divide(TWELVE, 0, RoundingMode.CEILING).compareTo(taxable)
              >= 0) {
        return toDate(lowerTax, months)
            .add(wholePounds(taxable).subtract(toDate(lowerLimit, months)).multiply(band.rate()));
      }
      lowerTax = lowerTax.add(upTo.subtract(lowerLimit).multiply(band.rate()));
      lowerLimit = upTo;
    }
    throw new IllegalStateException("The top band has a limit");
  }

  private BigDecimal flatRate(String flat) {
    if (flat.equals("NT")) {
      return BigDecimal.ZERO;
    }
    return bands.stream()
        .filter(band -> flat.equals(band.flatCode()))
        .findFirst()
        .orElseThrow(() ->
            new Refusal(
                "No band of this year's rates has the tax code " + code.region() + flat + "."))
        .rate();
  }

  private static BigDecimal toDate(BigDecimal annual, BigDecimal months) {
    return annual.multiply(months).divide(TWELVE, 4, RoundingMode.DOWN);
  }

  private static BigDecimal wholePounds(BigDecimal pounds) {
    return pounds.setScale(0, RoundingMode.FLOOR);
  }
}
