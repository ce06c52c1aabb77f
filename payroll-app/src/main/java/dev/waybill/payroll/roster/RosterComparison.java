package dev.waybill.payroll.roster;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.InvalidInput;
import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.input.Evidence;
import dev.waybill.payroll.workforce.domain.EmployeeIds;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.OpeningBalance;
import dev.waybill.payroll.workforce.domain.Terms;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares rows with what is known, chunk by chunk, and tallies the differences. */
final class RosterComparison {
  private static final String PAID_FROM = "paid from";

  /**
   * What is stored about one chunk's ids.
   *
   * @param lookalikes unknown ids that differ from a known one only in leading zeros
   * @param paid employees with a frozen payslip, whose opening balances are final
   */
  record Known(
      List<Employment> employments,
      Set<String> lookalikes,
      Map<String, OpeningBalance> balances,
      Set<String> paid) {}

  /** What one chunk asks to be stored. */
  record Writes(
      List<Terms> terms,
      List<Terms> replaced,
      List<OpeningBalance> balances,
      List<Evidence> evidence) {}

  private final LocalDate effectiveFrom;
  private final LocalDate firstOpenDay;
  private final RosterUpdate update;
  private final Evidence.Source source;
  private final RosterFaults faults;
  private final List<RosterOutcome.Change> changes = new ArrayList<>();
  private int added;
  private int changed;
  private int unchanged;
  private int balancesIgnored;

  RosterComparison(RosterUpdate update, LocalDate firstOpenDay, String user, RosterFaults faults) {
    this.update = update;
    this.faults = faults;
    this.effectiveFrom = update.effectiveFrom();
    this.firstOpenDay = firstOpenDay;
    this.source = Evidence.Source.person(user);
  }

  Writes compare(List<RosterRow> rows, Known known) {
    Map<String, Employment> employments =
        known.employments().stream()
            .collect(Collectors.toMap(Employment::employeeId, each -> each));
    Writes writes =
        new Writes(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Set<String> seen = new HashSet<>();
    for (RosterRow row : rows) {
      // A repeated id is reported at the end, along with those that repeat across chunks.
      if (!seen.add(row.employeeId()) && !row.employeeId().isEmpty()) {
        continue;
      }
      Employment employment = employments.get(row.employeeId());
      boolean termsChanged =
          attempt(
              row,
              () -> employment == null ? add(row, known, writes) : update(row, employment, writes));
      boolean balancesChanged =
          row.givesBalances() && attempt(row, () -> open(row, employment, known, writes));
      if (employment == null) {
        added++;
      } else if (termsChanged || balancesChanged) {
        changed++;
      } else {
        unchanged++;
      }
    }
    return writes;
  }

  RosterOutcome outcome(boolean applied, List<String> ignoredColumns) {
    faults.refuseIfAny();
    if (added + changed + unchanged == 0) {
      throw new InvalidInput("The file", "has a header but no employees");
    }
    return new RosterOutcome(
        applied,
        effectiveFrom.equals(Checks.EARLIEST_DATE) ? null : effectiveFrom,
        added,
        changed,
        unchanged,
        changes,
        balancesIgnored,
        ignoredColumns);
  }

  private boolean attempt(RosterRow row, BooleanSupplier change) {
    try {
      return change.getAsBoolean();
    } catch (InvalidInput e) {
      e.faults().forEach(fault -> faults.add(fault.onLine(row.line())));
      return false;
    }
  }

  private boolean add(RosterRow row, Known known, Writes writes) {
    Terms terms =
        EmployeeIds.check(row.employeeId(), known.lookalikes())
            .passed(row)
            .read(effectiveFrom, null);
    // Someone who started since the first run is owed their first days, however late they are
    // imported.
    LocalDate start = terms.startDate();
    if (start != null && start.isBefore(effectiveFrom) && !start.isBefore(update.firstDayRun())) {
      terms = row.read(start, null);
      show(terms, PAID_FROM, "", start);
    }
    write(terms, List.of(), writes);
    return true;
  }

  private boolean update(RosterRow row, Employment employment, Writes writes) {
    RosterUpdate.Result result = update.apply(row, employment);
    Terms given = result.given();
    Terms before = employment.nearest(given.effectiveFrom());
    Terms after = result.employment().nearest(given.effectiveFrom());
    Terms latest = result.employment().latest();
    if (!before.equals(after) || !latest.equals(after)) {
      for (RosterColumn column : row.cells().keySet()) {
        show(given, column.heading(), column.in(before), column.in(after));
        show(
            given,
            column.heading() + " (a later change stands)",
            column.in(given),
            column.in(latest));
      }
    }
    if (result.paidFrom() != null) {
      show(given, PAID_FROM, "", result.paidFrom());
    }
    for (Terms terms : result.employment().history()) {
      Terms held = employment.nearest(terms.effectiveFrom());
      if (!terms.equals(held)) {
        if (held.effectiveFrom().equals(terms.effectiveFrom())) {
          writes.replaced().add(held);
        }
        write(terms, employment.history(), writes);
      }
    }
    return !result.employment().equals(employment);
  }

  private boolean open(RosterRow row, @Nullable Employment employment, Known known, Writes writes) {
    String id = row.employeeId();
    OpeningBalance held =
        known.balances().getOrDefault(id, new OpeningBalance(id, Money.ZERO, Money.ZERO));
    OpeningBalance given = row.opening(held);
    if (given.equals(held)) {
      return false;
    }
    if (known.paid().contains(id)) {
      balancesIgnored += given.payToDate().signum();
      return false;
    }
    writes.balances().add(given);
    if (employment != null) {
      Terms terms = employment.latest();
      show(terms, RosterColumn.PAY_TO_DATE.heading(), held.payToDate(), given.payToDate());
      show(terms, RosterColumn.TAX_TO_DATE.heading(), held.taxToDate(), given.taxToDate());
      writes
          .evidence()
          .add(
              new Evidence(
                  source,
                  InputKind.EMPLOYEE,
                  id,
                  "opening balances",
                  Terms.IMPORTED,
                  Evidence.Outcome.APPLIED,
                  "Opening pay " + given.payToDate() + ", tax " + given.taxToDate(),
                  firstOpenDay));
    }
    return true;
  }

  private void show(Terms of, String what, Object from, Object to) {
    if (!from.equals(to) && changes.size() < RosterOutcome.CHANGES_SHOWN) {
      changes.add(
          new RosterOutcome.Change(
              of.employeeId(), of.name(), what, from.toString(), to.toString()));
    }
  }

  private void write(Terms terms, List<Terms> history, Writes writes) {
    writes.terms().add(terms);
    writes
        .evidence()
        .add(
            Evidence.of(
                source,
                terms,
                Evidence.Outcome.APPLIED,
                terms.summary(),
                terms.affectsPayFrom(history)));
  }
}
