package dev.waybill.payroll.workforce.domain;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.events.input.EmployeeChanged;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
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

  /** Fills in the defaults, and adds whatever is wrong to the checks before it throws. */
  public static Terms of(EmployeeChanged given, Checks checks) {
    return TermsRules.read(given, checks);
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
    LocalDate start = source.apply(Terms::firstDay).startDate;
    Terms leaving = source.apply(Terms::lastDay);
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
        start,
        // A leave date before this start ended an earlier employment, not this one.
        leaving.leavesBefore(start) ? leaveDate : leaving.leaveDate,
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
}
