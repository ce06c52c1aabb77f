package dev.waybill.payroll.roster;

import dev.waybill.payroll.workforce.domain.Terms;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

enum RosterColumn {
  EMPLOYEE_ID,
  NAME,
  ANNUAL_SALARY,
  DEPARTMENT,
  WEEKLY_HOURS,
  TAX_CODE,
  MONTH1_BASIS,
  NI_CATEGORY,
  START_DATE,
  LEAVE_DATE,
  EMAIL,
  SORT_CODE,
  ACCOUNT_NUMBER,
  PAY_TO_DATE,
  TAX_TO_DATE;

  private final String heading = name().toLowerCase(Locale.ROOT);

  /** Case, spaces and punctuation do not matter: "Annual salary (£)" is annual_salary. */
  static Optional<RosterColumn> headed(String text) {
    String letters = letters(text);
    return Stream.of(values())
        .filter(column -> letters(column.heading).equals(letters))
        .findFirst();
  }

  String heading() {
    return heading;
  }

  boolean required() {
    return compareTo(ANNUAL_SALARY) <= 0;
  }

  /** Columns that make sense only together count as different together. */
  static Set<RosterColumn> differingIn(Terms one, Terms other) {
    Set<RosterColumn> differing = EnumSet.allOf(RosterColumn.class);
    differing.removeIf(column -> column.in(one).equals(column.in(other)));
    for (Set<RosterColumn> pair :
        List.of(Set.of(SORT_CODE, ACCOUNT_NUMBER), Set.of(TAX_CODE, MONTH1_BASIS))) {
      if (!Collections.disjoint(differing, pair)) {
        differing.addAll(pair);
      }
    }
    return differing;
  }

  /** The column's value in some terms, as the preview shows it. */
  String in(Terms terms) {
    Object value =
        switch (this) {
          case EMPLOYEE_ID -> terms.employeeId();
          case NAME -> terms.name();
          case ANNUAL_SALARY -> terms.annualSalary();
          case DEPARTMENT -> terms.department();
          case WEEKLY_HOURS -> terms.weeklyHours();
          case TAX_CODE -> terms.taxCode();
          case MONTH1_BASIS -> terms.month1Basis();
          case NI_CATEGORY -> terms.niCategory();
          case START_DATE -> terms.startDate();
          case LEAVE_DATE -> terms.leaveDate();
          case EMAIL -> terms.email();
          case SORT_CODE -> terms.sortCode();
          case ACCOUNT_NUMBER -> terms.accountNumber();
          case PAY_TO_DATE, TAX_TO_DATE -> null;
        };
    return Objects.toString(value, "");
  }

  private static String letters(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
  }
}
