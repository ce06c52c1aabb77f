package dev.waybill.payroll.roster;

import static dev.waybill.payroll.roster.RosterColumn.ACCOUNT_NUMBER;
import static dev.waybill.payroll.roster.RosterColumn.ANNUAL_SALARY;
import static dev.waybill.payroll.roster.RosterColumn.DEPARTMENT;
import static dev.waybill.payroll.roster.RosterColumn.EMAIL;
import static dev.waybill.payroll.roster.RosterColumn.EMPLOYEE_ID;
import static dev.waybill.payroll.roster.RosterColumn.LEAVE_DATE;
import static dev.waybill.payroll.roster.RosterColumn.MONTH1_BASIS;
import static dev.waybill.payroll.roster.RosterColumn.NAME;
import static dev.waybill.payroll.roster.RosterColumn.NI_CATEGORY;
import static dev.waybill.payroll.roster.RosterColumn.PAY_TO_DATE;
import static dev.waybill.payroll.roster.RosterColumn.SORT_CODE;
import static dev.waybill.payroll.roster.RosterColumn.START_DATE;
import static dev.waybill.payroll.roster.RosterColumn.TAX_CODE;
import static dev.waybill.payroll.roster.RosterColumn.TAX_TO_DATE;
import static dev.waybill.payroll.roster.RosterColumn.WEEKLY_HOURS;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.workforce.domain.OpeningBalance;
import dev.waybill.payroll.workforce.domain.Terms;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A line of the file.
 *
 * @param cells has no entry for a column that the file lacks
 * @param british see {@link Spellings#number}
 */
record RosterRow(long line, Map<RosterColumn, String> cells, boolean british) {
  String employeeId() {
    return cells.getOrDefault(EMPLOYEE_ID, "");
  }

  /** Null also if it is unreadable, which {@link #read} reports. */
  @Nullable LocalDate startDate() {
    return new Cells(null, new Checks()).parsed(START_DATE, Spellings::date);
  }

  boolean givesBalances() {
    return cells.containsKey(PAY_TO_DATE) || cells.containsKey(TAX_TO_DATE);
  }

  OpeningBalance opening(OpeningBalance current) {
    Checks checks = new Checks();
    Cells row = new Cells(null, checks);
    BigDecimal pay = row.balance(PAY_TO_DATE, current.payToDate());
    BigDecimal tax = row.balance(TAX_TO_DATE, current.taxToDate());
    checks.that(tax.compareTo(pay) <= 0, TAX_TO_DATE.heading(), "is more than pay_to_date");
    return checks.passed(new OpeningBalance(employeeId(), pay, tax));
  }

  /** A column that the file lacks keeps its current value. An empty cell means the default. */
  Terms read(LocalDate effectiveFrom, @Nullable Terms current) {
    Checks checks = new Checks();
    Cells row = new Cells(current, checks);
    EmployeeChanged given =
        new EmployeeChanged(
            employeeId(),
            current == null ? Terms.IMPORTED : current.versionOfImportFrom(effectiveFrom),
            effectiveFrom,
            row.text(NAME),
            row.text(DEPARTMENT),
            checks.present(ANNUAL_SALARY.heading(), row.number(ANNUAL_SALARY), Money.ZERO),
            row.number(WEEKLY_HOURS),
            row.text(TAX_CODE),
            row.parsed(MONTH1_BASIS, Spellings::yesOrNo),
            row.text(NI_CATEGORY),
            row.parsed(START_DATE, Spellings::date),
            row.parsed(LEAVE_DATE, Spellings::date),
            row.text(EMAIL),
            row.text(SORT_CODE),
            row.text(ACCOUNT_NUMBER));
    return Terms.of(given, checks);
  }

  /** The same row, as if the file had only these columns. */
  RosterRow only(Set<RosterColumn> columns) {
    Map<RosterColumn, String> kept = new EnumMap<>(cells);
    kept.keySet().removeIf(column -> column != EMPLOYEE_ID && !columns.contains(column));
    return new RosterRow(line, kept, british);
  }

  private final class Cells {
    private final @Nullable Terms current;
    private final Checks checks;

    Cells(@Nullable Terms current, Checks checks) {
      this.current = current;
      this.checks = checks;
    }

    String text(RosterColumn column) {
      String cell = cells.get(column);
      return cell != null ? cell : current == null ? "" : column.in(current);
    }

    BigDecimal balance(RosterColumn column, BigDecimal held) {
      return cells.containsKey(column)
          ? checks.money(column.heading(), requireNonNullElse(number(column), Money.ZERO))
          : held;
    }

    @Nullable BigDecimal number(RosterColumn column) {
      return parsed(
          column,
          text ->
              cells.containsKey(column) ? Spellings.number(text, british) : new BigDecimal(text));
    }

    <T> @Nullable T parsed(RosterColumn column, Function<String, T> spelling) {
      String text = text(column);
      try {
        return text.isEmpty() ? null : spelling.apply(text);
      } catch (Spellings.Unreadable e) {
        checks.that(false, column.heading(), String.valueOf(e.getMessage()));
        return null;
      }
    }
  }
}
