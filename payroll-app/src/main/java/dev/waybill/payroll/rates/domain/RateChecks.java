package dev.waybill.payroll.rates.domain;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Catches the slips that are easy to make in a rates file. */
final class RateChecks {
  private RateChecks() {}

  static void that(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  static void fractions(@Nullable BigDecimal... rates) {
    for (BigDecimal rate : rates) {
      that(
          rate != null && rate.signum() >= 0 && rate.compareTo(BigDecimal.ONE) < 0,
          "every rate is required, as a fraction such as 0.20");
    }
  }

  static void rising(String what, List<@Nullable BigDecimal> limits) {
    BigDecimal lower = BigDecimal.ZERO;
    for (BigDecimal limit : limits) {
      that(limit != null && limit.compareTo(lower) >= 0, what + " are required, and must rise");
      lower = requireNonNull(limit);
    }
  }

  static void bands(String region, @Nullable List<Band> bands) {
    if (bands == null || bands.isEmpty() || bands.getLast().upTo() != null) {
      throw new IllegalArgumentException(region + " needs bands, the last without upTo");
    }
    List<@Nullable BigDecimal> limits = new ArrayList<>();
    bands.subList(0, bands.size() - 1).forEach(band -> limits.add(band.upTo()));
    rising("the limits of " + region, limits);
  }
}
