package dev.waybill.payroll.rates.domain;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A slice of annual taxable pay and its rate.
 *
 * @param upTo null for the top band
 * @param flatCode the code, such as BR, that taxes all pay at this rate
 */
public record Band(@Nullable BigDecimal upTo, BigDecimal rate, @Nullable String flatCode) {
  public Band {
    RateChecks.fractions(rate);
  }
}
