package dev.waybill.payroll.roster;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads numbers, dates and yes or no as people write them. Throws {@link Unreadable} rather than
 * guess.
 */
final class Spellings {
  static final class Unreadable extends RuntimeException {
    Unreadable(String message) {
      super(message, null, false, false);
    }
  }

  private static final Pattern CURRENCY = Pattern.compile("^(£|GBP)\\h?|\\h?(£|GBP)$");
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<whole>\\d{1,20}|[1-9]\\d{0,2}(?<group>[,.'’\\h])\\d{3}(?:\\k<group>\\d{3}){0,5})(?:(?<point>[.,])(?<fraction>\\d{1,20}))?");
  private static final Pattern ONE_MARK_THREE_DIGITS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern MIDNIGHT =
      Pattern.compile("[T ](0?0:00(:00(\\.0+)?)?Z?|12:00(:00)? AM)$");
  private static final Pattern DATE_MARKS = Pattern.compile("(?<=\\d)(st|nd|rd|th)\\b|[-/.,\\h]+");
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final DateTimeFormatter DATES =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[uuuu M d][d M uuuu][d MMMM uuuu][d MMM uuuu][MMMM d uuuu][MMM d uuuu]")
          .toFormatter(Locale.ENGLISH)
          .withResolverStyle(ResolverStyle.STRICT);

  private Spellings() {}

  /**
   * Reads a decimal point or comma, with or without thousands separators.
   *
   * @param british whether the file's form shows that 36,000 means thirty-six thousand
   */
  static BigDecimal number(String text, boolean british) {
    String digits = CURRENCY.matcher(text).replaceFirst("");
    if (ONE_MARK_THREE_DIGITS.matcher(digits).matches()) {
      if (digits.contains(".") || !british) {
        throw new Unreadable(
            "is ambiguous: the mark could separate thousands or decimals. Leave out thousands"
                + " separators, or give two decimals");
      }
      return new BigDecimal(digits.replace(",", ""));
    }
    Matcher parts = NUMBER.matcher(digits);
    if (!parts.matches()
        || (parts.group("point") != null && parts.group("point").equals(parts.group("group")))) {
      throw new Unreadable("must be a number, 0 or more, such as 36000.00 or £36,000.00");
    }
    String whole =
        parts.group("group") == null
            ? parts.group("whole")
            : parts.group("whole").replace(parts.group("group"), "");
    return new BigDecimal(
        parts.group("point") == null ? whole : whole + "." + parts.group("fraction"));
  }

  /** Reads year first or day first, and never a year of two digits. */
  static LocalDate date(String text) {
    try {
      if (ISO_DATE.matcher(text).matches()) {
        return LocalDate.parse(text);
      }
      String words = DATE_MARKS.matcher(MIDNIGHT.matcher(text).replaceFirst("")).replaceAll(" ");
      return LocalDate.parse(words.replace("  ", " ").replace("Sept ", "Sep "), DATES);
    } catch (DateTimeException _) {
      throw new Unreadable(
          "must be a date with a four-digit year, such as 2026-04-30 or 30/04/2026 (day first)");
    }
  }

  static boolean yesOrNo(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "1", "x", "m1", "w1" -> true;
      case "false", "no", "n", "0" -> false;
      default -> throw new Unreadable("must be yes or no");
    };
  }
}
