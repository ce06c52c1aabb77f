package dev.waybill.payroll.workforce.domain;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.rates.domain.TaxCode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An employee's details from a date until their next change. */
public record Terms(
    String employeeId,
    LocalDate effectiveFrom,
    long version,
    String name,
    String department,
    BigDecimal annualSalary,
    BigDecimal weeklyHours,
    String taxCode,
    boolean month1Basis,
    String niCategory,
    @Nullable LocalDate startDate,
    @Nullable LocalDate leaveDate,
    @Nullable String email,
    @Nullable String sortCode,
    @Nullable String accountNumber)
    implements Versioned<Terms> {
  /** Below any sender's version, so that an event for the same date replaces imported terms. */
  public static final long IMPORTED = -1;

  private static final BigDecimal USUAL_HOURS = new BigDecimal("37.5");
  private static final Pattern LETTER = Pattern.compile("[A-Z]");
  private static final Pattern EMAIL =
      Pattern.compile("(?=.{3,254}$)[^\\s\\p{Cntrl}@<>,;]+@[^\\s\\p{Cntrl}@<>,;]+");
  private static final Pattern SORT_CODE = Pattern.compile("\\d{6}");
  private static final Pattern ACCOUNT_NUMBER = Pattern.compile("\\d{8}");

  /** Fills in the defaults, and adds whatever is wrong to the checks before it throws. */
  public static Terms of(EmployeeChanged given, Checks checks) {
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
    checks.that(!terms.leavesBefore(terms.startDate), "leave_date", "is before start_date");
    checks.that(
        terms.sortCode == null || terms.accountNumber != null,
        "account_number",
        "is required with a sort_code");
    checks.that(
        terms.accountNumber == null || terms.sortCode != null,
        "sort_code",
        "is required with an account_number");
    return checks.passed(terms);
  }

  @Override
  public InputKind kind() {
    return InputKind.EMPLOYEE;
  }

  @Override
  public String inputId() {
    return effectiveFrom.toString();
  }

  @Override
  public String summary() {
    return annualSalary
        + " a year, "
        + weeklyHours
        + " hours, "
        + taxCode
        + ", category "
        + niCategory;
  }

  /** A corrected start or leave date reaches back before the date of the change itself. */
  @Override
  public LocalDate affectsPayFrom(Collection<Terms> known) {
    List<LocalDate> dates = new ArrayList<>(List.of(effectiveFrom));
    for (Terms other : known) {
      if (!firstDay().equals(other.firstDay())) {
        Collections.addAll(dates, firstDay(), other.firstDay());
      }
      if (!lastDay().equals(other.lastDay())) {
        Collections.addAll(dates, lastDay(), other.lastDay());
      }
    }
    return Collections.min(dates);
  }

  /** An import states only what it changes, so the rest of it follows an event dated before it. */
  @Override
  public List<Terms> carriedInto(Collection<Terms> known) {
    if (known.stream().allMatch(other -> other.effectiveFrom.isAfter(effectiveFrom))) {
      return List.of();
    }
    return Employment.of(known).with(this, later -> later.version == IMPORTED).history().stream()
        .filter(terms -> terms.effectiveFrom.isAfter(effectiveFrom) && !known.contains(terms))
        .toList();
  }

  /** An import that amends these very terms keeps their version. */
  public long versionOfImportFrom(LocalDate date) {
    return effectiveFrom.equals(date) ? version : IMPORTED;
  }

  public Terms dated(@Nullable LocalDate start, @Nullable LocalDate leave) {
    return copy(effectiveFrom, version, start, leave);
  }

  Terms datedAs(Terms other) {
    return dated(other.startDate, other.leaveDate);
  }

  Terms from(LocalDate date, long newVersion) {
    return copy(date, newVersion, startDate, leaveDate);
  }

  /** These terms, with each value that they shared with {@code before} as it is {@code after}. */
  Terms following(Terms before, Terms after) {
    Function<Function<Terms, Object>, Terms> source =
        value -> value.apply(this).equals(value.apply(before)) ? after : this;
    Terms tax = source.apply(terms -> terms.taxCode + terms.month1Basis);
    Terms bank = source.apply(terms -> terms.sortCode + terms.accountNumber);
    return new Terms(
        employeeId,
        effectiveFrom,
        version,
        source.apply(Terms::name).name,
        source.apply(Terms::department).department,
        source.apply(Terms::annualSalary).annualSalary,
        source.apply(Terms::weeklyHours).weeklyHours,
        tax.taxCode,
        tax.month1Basis,
        source.apply(Terms::niCategory).niCategory,
        source.apply(Terms::firstDay).startDate,
        source.apply(Terms::lastDay).leaveDate,
        source.apply(terms -> String.valueOf(terms.email)).email,
        bank.sortCode,
        bank.accountNumber);
  }

  LocalDate firstDay() {
    return requireNonNullElse(startDate, Checks.EARLIEST_DATE);
  }

  LocalDate lastDay() {
    return requireNonNullElse(leaveDate, LocalDate.MAX);
  }

  public boolean leavesBefore(@Nullable LocalDate date) {
    return date != null && lastDay().isBefore(date);
  }

  private Terms copy(
      LocalDate from, long newVersion, @Nullable LocalDate start, @Nullable LocalDate leave) {
    return new Terms(
        employeeId,
        from,
        newVersion,
        name,
        department,
        annualSalary,
        weeklyHours,
        taxCode,
        month1Basis,
        niCategory,
        start,
        leave,
        email,
        sortCode,
        accountNumber);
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
