package dev.waybill.payroll.sql;

import dev.waybill.payroll.common.InvalidInput;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds rows by parts of an employee's id or name, in any order and case. */
public final class Search {
  /** A condition whose parameter {@code words} takes {@link #patterns}. */
  public static final String MATCHES =
      "lower((employee_id || ' ' || name) collate \"C\") ~ all (:words)";

  private static final Pattern GAPS = Pattern.compile("[\\s,\\p{Cntrl}]+");

  private Search() {}

  public static String[] patterns(String words) {
    if (words.length() > 200) {
      throw new InvalidInput("q", "is longer than 200 characters");
    }
    return GAPS.splitAsStream(words.toLowerCase(Locale.ROOT))
        .map(word -> word.codePoints().mapToObj(Search::pattern).collect(Collectors.joining()))
        .toArray(String[]::new);
  }

  /**
   * The "C" collation folds ASCII alone, whatever the database's locale, so other letters go in
   * both cases.
   */
  private static String pattern(int character) {
    String text = Character.toString(character);
    if (character > '~') {
      return "[" + text + Character.toString(Character.toUpperCase(character)) + "]";
    }
    return Character.isLetterOrDigit(character) ? text : "\\" + text;
  }
}
