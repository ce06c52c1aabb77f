package dev.waybill.payroll.rates.domain;

import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.common.Refusal;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;

/** Class 1 contributions on a month's pay. Thresholds are monthly. */
public record NationalInsurance(
    BigDecimal secondaryThreshold,
    BigDecimal primaryThreshold,
    BigDecimal freeportThreshold,
    BigDecimal upperEarningsLimit,
    Map<String, Category> categories) {
  /** Up to 0.5p rounds down and 0.6p rounds up. */
  private static final BigDecimal ROUNDING = new BigDecimal("0.004");

  public record Category(
      BigDecimal employee,
      BigDecimal employeeAboveLimit,
      BigDecimal employer,
      BigDecimal employerAboveFreeport,
      BigDecimal employerAboveLimit) {
    public Category {
      RateChecks.fractions(
          employee, employeeAboveLimit, employer, employerAboveFreeport, employerAboveLimit);
    }
  }

  public NationalInsurance {
    RateChecks.rising(
        "the NIC thresholds",
        Arrays.asList(secondaryThreshold, primaryThreshold, freeportThreshold, upperEarningsLimit));
    RateChecks.that(categories != null, "nic needs categories");
  }

  public BigDecimal employee(String letter, BigDecimal gross) {
    Category rates = category(letter);
    return rounded(slice(gross, primaryThreshold, upperEarningsLimit).multiply(rates.employee()))
        .add(aboveLimit(gross, rates.employeeAboveLimit()));
  }

  public BigDecimal employer(String letter, BigDecimal gross) {
    Category rates = category(letter);
    BigDecimal upToLimit =
        slice(gross, secondaryThreshold, freeportThreshold)
            .multiply(rates.employer())
            .add(
                slice(gross, freeportThreshold, upperEarningsLimit)
                    .multiply(rates.employerAboveFreeport()));
    return rounded(upToLimit).add(aboveLimit(gross, rates.employerAboveLimit()));
  }

  private Category category(String letter) {
    Category category = categories.get(letter);
    if (category == null) {
      throw new Refusal("This year's rates have no NI category " + letter + ".");
    }
    return category;
  }

  private BigDecimal aboveLimit(BigDecimal gross, BigDecimal rate) {
    return rounded(slice(gross, upperEarningsLimit, gross).multiply(rate));
  }

  private static BigDecimal slice(BigDecimal gross, BigDecimal from, BigDecimal to) {
    return gross.min(to).subtract(from).max(BigDecimal.ZERO);
  }

  private static BigDecimal rounded(BigDecimal exact) {
    return Money.roundedDown(exact.add(ROUNDING));
  }
}
