package dev.waybill.payroll.common;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Collects every fault of one input. Each check returns the value in its stored form, or a stand-in
 * when it is at fault; {@link #passed} then throws.
 */
public final class Checks {
  public static final LocalDate EARLIEST_DATE = LocalDate.of(1900, 1, 1);
  private static final LocalDate LATEST_DATE = LocalDate.of(2199, 12, 31);
  private static final BigDecimal MOST_MONEY = new BigDecimal("99999999.99");
  private static final int LONGEST_ID = 64;
  private static final String REQUIRED = "is required";

  private final List<Fault> faults = new ArrayList<>();

  /** Keeps a column's first fault only: the later ones follow from it. */
  public void that(boolean holds, String column, String message) {
    if (!holds && faults.stream().noneMatch(fault -> fault.column().equals(column))) {
      faults.add(new Fault(null, column, message));
    }
  }

  public <T> T present(String column, @Nullable T value, T standIn) {
    that(value != null, column, REQUIRED);
    return requireNonNullElse(value, standIn);
  }

  public String text(String column, @Nullable String value, int longest) {
    String text = present(column, value, "").strip();
    that(!text.isEmpty(), column, REQUIRED);
    if (text.length() > longest) {
      that(false, column, "is longer than " + longest + " characters");
    }
    that(
        text.chars().noneMatch(Character::isISOControl),
        column,
        "holds a line break or another control character");
    return text;
  }

  public String id(String column, @Nullable String value) {
    return text(column, value, LONGEST_ID);
  }

  public static boolean isId(String text) {
    Checks checks = new Checks();
    checks.id("id", text);
    return checks.sound();
  }

  public String matching(String column, String value, Pattern form, String message) {
    that(form.matcher(value).matches(), column, message);
    return value;
  }

  public LocalDate date(String column, @Nullable LocalDate value) {
    LocalDate date = present(column, value, EARLIEST_DATE);
    that(
        !date.isBefore(EARLIEST_DATE) && !date.isAfter(LATEST_DATE),
        column,
        "must lie in the years 1900 to 2199");
    return date;
  }

  public BigDecimal money(String column, @Nullable BigDecimal value) {
    return number(column, value, MOST_MONEY, 2).setScale(2, RoundingMode.UNNECESSARY);
  }

  /** Hours or a multiplier: above zero, with up to four decimals. */
  public BigDecimal quantity(String column, @Nullable BigDecimal value, int most) {
    BigDecimal number = number(column, value, BigDecimal.valueOf(most), 4);
    that(number.signum() > 0, column, "must be more than 0");
    return number;
  }

  public boolean sound() {
    return faults.isEmpty();
  }

  public <T> T passed(T checked) {
    if (!sound()) {
      throw new InvalidInput(faults);
    }
    return checked;
  }

  private BigDecimal number(
      String column, @Nullable BigDecimal value, BigDecimal most, int decimals) {
    BigDecimal number = present(column, value, BigDecimal.ONE).stripTrailingZeros();
    if (number.signum() < 0 || number.compareTo(most) > 0 || number.scale() > decimals) {
      that(false, column, "must be from 0 to " + most + ", with at most " + decimals + " decimals");
      return BigDecimal.ONE;
    }
    return number.setScale(Math.max(0, number.scale()), RoundingMode.UNNECESSARY);
  }
}
