package dev.waybill.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryTest {
  @ParameterizedTest
  @CsvSource({
    "2.00, 7.00, 0, 0, true, true",
    "2.01, 7.00, 0, 0, true, false",
    "2.00, 6.99, 0, 0, true, false",
    "2.00, 7.00, 1, 0, true, false",
    "2.00, 7.00, 0, 1, true, false",
    "2.00, 7.00, 0, 0, false, false"
  })
  void anyDifferenceIsAMismatch(
      String tax, String net, long missing, long duplicated, boolean verified, boolean agrees) {
    var summary =
        new Summary(
            "2026-04", 1, "10.00", "2.00", "7.00", tax, net, 5, missing, duplicated, verified, 1);

    assertThat(summary.agrees()).isEqualTo(agrees);
    assertThat(summary.describe().contains("MISMATCH")).isNotEqualTo(agrees);
  }
}
