package dev.waybill.payroll.workforce.domain;

import dev.waybill.payroll.common.Checks;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps an id that a spreadsheet has rewritten from becoming a second, paid employee. */
public final class EmployeeIds {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d+$)");
  private static final Pattern REWRITTEN = Pattern.compile("\\d+(([.,]\\d+)?[Ee]\\+\\d+|[.,]0+)");

  private EmployeeIds() {}

  public static boolean isNumber(String id) {
    return NUMBER.matcher(id).matches();
  }

  /** The same for ids that differ only in a number's leading zeros. */
  public static String withoutZeros(String id) {
    return LEADING_ZEROS.matcher(id).replaceFirst("");
  }

  /** Notes the faults of an id, given the unknown ids that resemble a known one. */
  public static Checks check(String id, Set<String> lookalikes) {
    Checks checks = new Checks();
    checks.that(
        !lookalikes.contains(id),
        "employee_id",
        "is a known id but for its leading zeros, which a spreadsheet may have dropped");
    checks.that(
        !REWRITTEN.matcher(id).matches(),
        "employee_id",
        "is a number as a spreadsheet rewrites it, and may have lost digits. Format the column as"
            + " text");
    return checks;
  }
}
