package dev.waybill.payroll.workforce.domain;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.rates.domain.TaxCode;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The defaults and the valid forms of an employee's details. */
final class TermsRules {
  private static final BigDecimal USUAL_HOURS = new BigDecimal("37.5");
  private static final Pattern LETTER = Pattern.compile("[A-Z]");
  private static final Pattern EMAIL =
      Pattern.compile("(?=.{3,254}$)[^\\s\\p{Cntrl}@<>,;]+@[^\\s\\p{Cntrl}@<>,;]+");
  private static final Pattern SORT_CODE = Pattern.compile("\\d{6}");
  private static final Pattern ACCOUNT_NUMBER = Pattern.compile("\\d{8}");

  private TermsRules() {}

  static Terms read(EmployeeChanged given, Checks checks) {
    Terms terms =
        new Terms(
            checks.id("employee_id", given.employeeId()),
            checks.date("effective_from", given.effectiveFrom()),
            given.version(),
            checks.text("name", given.name(), 200),
            checks.text("department", orElse(given.department(), "Unassigned"), 100),
            checks.money("annual_salary", given.annualSalary()),
            checks.quantity(
                "weekly_hours", requireNonNullElse(given.weeklyHours(), USUAL_HOURS), 168),
            checks.matching(
                "tax_code",
                compact(given.taxCode(), "1257L"),
                TaxCode.FORM,
                "must be a code such as 1257L, S1257L, K475, BR, D0, 0T or NT; W1, M1 or X belongs"
                    + " in month1_basis"),
            requireNonNullElse(given.month1Basis(), false),
            checks.matching(
                "ni_category", compact(given.niCategory(), "A"), LETTER, "must be one letter"),
            given.startDate() == null ? null : checks.date("start_date", given.startDate()),
            given.leaveDate() == null ? null : checks.date("leave_date", given.leaveDate()),
            optional(checks, "email", orElse(given.email(), ""), EMAIL, "must be one address"),
            optional(
                checks,
                "sort_code",
                compact(given.sortCode(), ""),
                SORT_CODE,
                "must have 6 digits; a spreadsheet may have dropped leading zeros"),
            optional(
                checks,
                "account_number",
                compact(given.accountNumber(), ""),
                ACCOUNT_NUMBER,
                "must have 8 digits; a spreadsheet may have dropped leading zeros"));
    checks.that(!terms.leavesBefore(terms.startDate()), "leave_date", "is before start_date");
    checks.that(
        terms.sortCode() == null || terms.accountNumber() != null,
        "account_number",
        "is required with a sort_code");
    checks.that(
        terms.accountNumber() == null || terms.sortCode() != null,
        "sort_code",
        "is required with an account_number");
    return checks.passed(terms);
  }

  private static String orElse(@Nullable String text, String usual) {
    return text == null || text.isBlank() ? usual : text.strip();
  }

  private static String compact(@Nullable String code, String usual) {
    return orElse(code, usual).replace(" ", "").replace("-", "").toUpperCase(Locale.ROOT);
  }

  private static @Nullable String optional(
      Checks checks, String column, String value, Pattern form, String message) {
    return value.isEmpty() ? null : checks.matching(column, value, form, message);
  }
}
