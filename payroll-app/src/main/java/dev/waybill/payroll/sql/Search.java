package dev.waybill.payroll.sql;

import dev.waybill.payroll.common.InvalidInput;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds rows by parts of an employee's id or name, in any order and case. */
public final class Search {
  /** A condition that takes {@link #parameters}. The quick LIKE spares most rows the exact test. */
  public static final String MATCHES =
      "%1$s like all (:outlines) and %1$s ~ all (:words)"
          .formatted("lower((employee_id || ' ' || name) collate \"C\")");

  private static final Pattern GAPS = Pattern.compile("[\\s,\\p{Cntrl}]+");

  private Search() {}

  public static Map<String, String[]> parameters(String words) {
    if (words.length() > 200) {
      throw new InvalidInput("q", "is longer than 200 characters");
    }
    List<String> each = GAPS.splitAsStream(words.toLowerCase(Locale.ROOT)).toList();
    return Map.of(
        "outlines",
        each.stream()
            .map(word -> ("%" + word + "%").replaceAll("[^a-z0-9]+", "%"))
            .toArray(String[]::new),
        "words",
        each.stream()
            .map(word -> word.codePoints().mapToObj(Search::pattern).collect(Collectors.joining()))
            .toArray(String[]::new));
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
