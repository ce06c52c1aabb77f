package dev.waybill.payroll.rates.domain;

import java.math.BigDecimal;
import java.util.Arrays;

/** Where NIC rates change, in pounds for one earnings period. */
public record Thresholds(
    BigDecimal secondaryThreshold,
    BigDecimal primaryThreshold,
    BigDecimal freeportThreshold,
    BigDecimal upperEarningsLimit) {
  public Thresholds {
    RateChecks.rising(
        "the NIC thresholds",
        Arrays.asList(secondaryThreshold, primaryThreshold, freeportThreshold, upperEarningsLimit));
  }
}
