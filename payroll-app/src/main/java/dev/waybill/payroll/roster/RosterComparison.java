package dev.waybill.payroll.roster;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.Fault;
import dev.waybill.payroll.common.InvalidInput;
import dev.waybill.payroll.input.Evidence;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.OpeningBalance;
import dev.waybill.payroll.workforce.domain.Terms;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares rows with what is known, chunk by chunk, and tallies the differences and faults. */
final class RosterComparison {
  static final int MOST_FAULTS = 200;
  private static final String PAID_FROM = "paid from";

  /** What one chunk asks to be stored. */
  record Writes(
      List<Terms> terms,
      List<Terms> replaced,
      List<OpeningBalance> balances,
      List<Evidence> evidence) {}

  private final LocalDate effectiveFrom;
  private final LocalDate firstDayRun;
  private final Evidence.Source source;
  private final List<Fault> faults = new ArrayList<>();
  private final List<RosterOutcome.Change> changes = new ArrayList<>();
  private int added;
  private int changed;
  private int unchanged;
  private int balancesIgnored;

  RosterComparison(LocalDate effectiveFrom, Optional<YearMonth> firstRun, String user) {
    this.firstDayRun = firstRun.map(month -> month.atDay(1)).orElse(LocalDate.MAX);
    this.effectiveFrom = effectiveFrom;
    this.source = Evidence.Source.person(user);
  }

  Writes compare(List<RosterRow> rows, List<Employment> employments, Set<String> strippedOfZeros) {
    Map<String, Employment> known =
        employments.stream().collect(Collectors.toMap(Employment::employeeId, each -> each));
    Writes writes =
        new Writes(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Set<String> seen = new HashSet<>();
    for (RosterRow row : rows) {
      // A repeated id is reported at the end, along with those that repeat across chunks.
      if (!seen.add(row.employeeId()) && !row.employeeId().isEmpty()) {
        continue;
      }
      Employment employment = known.get(row.employeeId());
      try {
        if (employment != null) {
          update(row, employment, writes);
        } else if (strippedOfZeros.contains(row.employeeId())) {
          throw new InvalidInput(
              RosterColumn.EMPLOYEE_ID.heading(),
              "is a known id without its leading zeros, which a spreadsheet may have dropped");
        } else {
          add(row, writes);
        }
      } catch (InvalidInput e) {
        e.faults().forEach(fault -> fault(fault.onLine(row.line())));
      }
    }
    return writes;
  }

  /** Gives up once there are more faults than anyone would read. */
  void fault(Fault fault) {
    faults.add(fault);
    if (faults.size() == MOST_FAULTS) {
      faults.add(
          new Fault(
              null, "The file", "was checked only as far as its first " + MOST_FAULTS + " faults"));
      throw refusal();
    }
  }

  boolean sound() {
    return faults.isEmpty();
  }

  RosterOutcome outcome(boolean applied, List<String> ignoredColumns) {
    if (!sound()) {
      throw refusal();
    }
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

  private void add(RosterRow row, Writes writes) {
    RosterRow.Entry entry = row.read(effectiveFrom, null);
    // Someone who started since the first run is owed their first days, however late they are
    // imported.
    LocalDate start = entry.terms().startDate();
    if (start != null && start.isBefore(effectiveFrom) && !start.isBefore(firstDayRun)) {
      entry = row.read(start, null);
      show(
          List.of(
              new RosterOutcome.Change(
                  row.employeeId(), entry.terms().name(), PAID_FROM, "", start.toString())));
    }
    added++;
    Optional.ofNullable(entry.opening()).ifPresent(writes.balances()::add);
    write(entry.terms(), List.of(), writes);
  }

  private void update(RosterRow row, Employment employment, Writes writes) {
    Terms current = employment.termsOn(effectiveFrom).orElse(employment.history().get(0));
    RosterRow.Entry entry = row.read(effectiveFrom, current);
    Terms terms = entry.terms();
    if (entry.opening() != null) {
      balancesIgnored++;
    }
    List<RosterOutcome.Change> differences = differences(current, terms);
    if (differences.isEmpty()) {
      unchanged++;
      return;
    }
    changed++;
    show(differences);
    if (current.effectiveFrom().equals(effectiveFrom)) {
      writes.replaced().add(current);
    }
    write(terms, employment.history(), writes);
    carryForward(row, current, RosterColumn.differingIn(current, terms), employment, writes);
  }

  /** A backdated value runs on through later terms, until one of them changes that same value. */
  private void carryForward(
      RosterRow row,
      Terms before,
      Set<RosterColumn> columns,
      Employment employment,
      Writes writes) {
    for (Terms later : employment.history()) {
      if (later.effectiveFrom().isAfter(effectiveFrom)) {
        columns.removeAll(RosterColumn.differingIn(before, later));
        if (!columns.isEmpty()) {
          writes.replaced().add(later);
          write(
              row.only(columns).read(later.effectiveFrom(), later).terms(),
              employment.history(),
              writes);
        }
      }
    }
  }

  private void show(List<RosterOutcome.Change> more) {
    changes.addAll(
        more.subList(0, Math.min(more.size(), RosterOutcome.CHANGES_SHOWN - changes.size())));
  }

  private List<RosterOutcome.Change> differences(Terms current, Terms terms) {
    List<RosterOutcome.Change> differences = new ArrayList<>();
    for (RosterColumn column : RosterColumn.values()) {
      if (!column.in(current).equals(column.in(terms))) {
        differences.add(
            new RosterOutcome.Change(
                terms.employeeId(),
                terms.name(),
                column.heading(),
                column.in(current),
                column.in(terms)));
      }
    }
    if (effectiveFrom.isBefore(current.effectiveFrom())) {
      differences.add(
          new RosterOutcome.Change(
              terms.employeeId(),
              terms.name(),
              PAID_FROM,
              current.effectiveFrom().toString(),
              effectiveFrom.toString()));
    }
    return differences;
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

  private InvalidInput refusal() {
    faults.sort(Comparator.comparing(fault -> requireNonNullElse(fault.line(), Long.MAX_VALUE)));
    return new InvalidInput(faults);
  }
}
