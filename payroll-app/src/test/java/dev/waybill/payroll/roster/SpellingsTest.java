package dev.waybill.payroll.roster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "36000.5",
        "36000,50",
        "£36,000.50",
        "36.000,50 £",
        "36 000,50",
        "36\u00a0000,50",
        "36'000.50",
        "GBP 36000.500"
      })
  void numbers(String text) {
    assertThat(Spellings.number(text, true)).isEqualByComparingTo("36000.50");
    assertThat(Spellings.number(text, false)).isEqualByComparingTo("36000.50");
  }

  @Test
  void aLoneSeparatorIsReadOnlyWhereItCanMeanOneThing() {
    assertThat(Spellings.number("£36,000", true)).isEqualTo("36000");
    assertThat(Spellings.number("1.036.000", false)).isEqualTo("1036000");
    assertThatThrownBy(() -> Spellings.number("36,000", false)).hasMessageContaining("ambiguous");
    assertThatThrownBy(() -> Spellings.number("36.000", true)).hasMessageContaining("ambiguous");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"3.6E+04", "36k", "$36000", "-5", "(5)", "3,60,00", "1,000,50", "36£000", "£"})
  void notNumbers(String text) {
    assertThatThrownBy(() -> Spellings.number(text, true)).hasMessageContaining("must be a number");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-09-01",
        "2026/9/1",
        "01/09/2026",
        "1.9.2026",
        "1-Sep-2026",
        "1 Sept 2026",
        "1st September 2026",
        "Sep 1, 2026",
        "2026-09-01T00:00:00",
        "01/09/2026 00:00"
      })
  void dates(String text) {
    assertThat(Spellings.date(text)).isEqualTo("2026-09-01");
  }

  @ParameterizedTest
  @ValueSource(strings = {"01/09/26", "09/13/2026", "2026-02-30", "46266", "Sep 2026", "-"})
  void notDates(String text) {
    assertThatThrownBy(() -> Spellings.date(text)).hasMessageContaining("must be a date");
  }
}
