package dev.waybill.payroll.web;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values as a British reader expects them: {@code @show} in templates. */
public final class Show {
  private static final DateTimeFormatter MONTH =
      DateTimeFormatter.ofPattern("MMMM uuuu", Locale.UK);
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM uuuu", Locale.UK);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm:ss", Locale.UK)
          .withZone(ZoneId.of("Europe/London"));

  public String money(BigDecimal pounds) {
    return String.format(Locale.UK, "%s£%,.2f", pounds.signum() < 0 ? "−" : "", pounds.abs());
  }

  public String count(long count) {
    return String.format(Locale.UK, "%,d", count);
  }

  public String month(YearMonth month) {
    return MONTH.format(month);
  }

  public String date(@Nullable LocalDate date) {
    return date == null ? "" : DATE.format(date);
  }

  public String time(Instant time) {
    return TIME.format(time);
  }

  /** A constant's name as a word: {@code UNPAID_LEAVE} is "Unpaid leave". */
  public String word(Enum<?> constant) {
    String name = constant.name().replace('_', ' ');
    return name.charAt(0) + name.substring(1).toLowerCase(Locale.UK);
  }
}
