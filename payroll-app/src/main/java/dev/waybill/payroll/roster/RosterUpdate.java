package dev.waybill.payroll.roster;

import static dev.waybill.payroll.roster.RosterColumn.LEAVE_DATE;
import static dev.waybill.payroll.roster.RosterColumn.START_DATE;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.InvalidInput;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.Spell;
import dev.waybill.payroll.workforce.domain.Terms;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a row does to a known employee's terms.
 *
 * @param dateChosen false if {@code effectiveFrom} is only the default
 * @param firstDayRun {@link LocalDate#MAX} before the first run
 */
record RosterUpdate(LocalDate effectiveFrom, boolean dateChosen, LocalDate firstDayRun) {
  /**
   * The terms after the row.
   *
   * @param given the row's values, with the date from which they count
   * @param paidFrom set if pay now begins on another day than the terms' own date suggests
   */
  record Result(Employment employment, Terms given, @Nullable LocalDate paidFrom) {}

  Result apply(RosterRow row, Employment known) {
    LocalDate start = row.startDate();
    List<Spell> spells = known.spells();
    int index = indexOn(effectiveFrom, spells);
    LocalDate date =
        dateChosen ? effectiveFrom : later(effectiveFrom, spells.getFirst().effectiveFrom());
    while (start != null && spells.get(index).dates().leavesBefore(start)) {
      if (index == spells.size() - 1) {
        return rehire(row, known, start, spells.get(index));
      }
      date = spells.get(++index).effectiveFrom();
    }
    Terms given = row.read(date, known.nearest(date));
    Employment updated = with(dateChosen ? given : news(row, given, known), known);
    if (updated.equals(known)) {
      return new Result(known, given, null);
    }
    checkBreaks(spells, updated.spells(), date);
    return paidFromItsStart(updated, given, spells.get(index));
  }

  /** A start after the leave date is a new employment, whatever the date of the import. */
  private Result rehire(RosterRow row, Employment known, LocalDate start, Spell ended) {
    Employment rehired =
        known.begunWith(known.nearest(start).dated(start, null), LocalDate.MAX, ended.dates());
    rehired = with(row.read(start, rehired.nearest(start)), rehired);
    LocalDate date = later(start, effectiveFrom);
    Terms given = row.read(date, rehired.nearest(date));
    return new Result(with(given, rehired), given, start);
  }

  /**
   * A file with no date may show a change that is already held for a later day: that is no news.
   * One that contradicts a change in the open month could be out of date, or could undo it.
   */
  private Terms news(RosterRow row, Terms given, Employment known) {
    LocalDate date = given.effectiveFrom();
    if (!known.latest().effectiveFrom().isAfter(date)) {
      return given;
    }
    Terms current = known.nearest(date);
    Terms onPayDay =
        effectiveFrom.equals(Checks.EARLIEST_DATE)
            ? known.latest()
            : known.nearest(YearMonth.from(date).atEndOfMonth());
    Set<RosterColumn> news = EnumSet.copyOf(row.cells().keySet());
    known.history().stream()
        .filter(terms -> !terms.effectiveFrom().isBefore(onPayDay.effectiveFrom()))
        .forEach(terms -> news.retainAll(RosterColumn.differingIn(given, terms)));
    Checks checks = new Checks();
    Terms before = current;
    for (Terms terms : known.history()) {
      if (terms.effectiveFrom().isAfter(date)
          && !terms.effectiveFrom().isAfter(onPayDay.effectiveFrom())) {
        for (RosterColumn column : RosterColumn.differingIn(before, terms)) {
          checks.that(
              !news.contains(column),
              column.heading(),
              "differs from a change that is held for %s. Choose the date from which the file applies: that date replaces the change"
                  .formatted(terms.effectiveFrom()));
        }
        before = terms;
      }
    }
    return checks.passed(row.only(news)).read(date, current);
  }

  /** Days between two employments, or after the last, must not become paid by accident. */
  private void checkBreaks(List<Spell> before, List<Spell> after, LocalDate date) {
    for (Spell spell : after) {
      Terms resumption = spell.resumption();
      LocalDate left = spell.dates().leaveDate();
      if (resumption != null && left != null && resumption.effectiveFrom().equals(date)) {
        LocalDate setOn = spell.dates().effectiveFrom();
        throw new InvalidInput(
            LEAVE_DATE.heading(),
            "would employ again someone who left on %s. Give the new start_date or, if they never left, import with the date %s"
                .formatted(left, date.isAfter(left) ? later(left, setOn) : setOn));
      }
    }
    boolean undoesARehire =
        dateChosen
            && before.stream()
                .anyMatch(
                    spell -> spell.followsABreak() && spell.effectiveFrom().equals(effectiveFrom));
    if (!undoesARehire && breaks(after) < breaks(before)) {
      throw new InvalidInput(
          START_DATE.heading(),
          "and leave_date would join two employments into one. Give the dates of one of them or, to"
              + " undo the second, import with the date on which its terms begin");
    }
  }

  /** A start that is corrected to before the employment's first terms takes them back with it. */
  private Result paidFromItsStart(Employment updated, Terms given, Spell was) {
    List<Spell> spells = updated.spells();
    Spell spell = spells.get(indexOn(given.effectiveFrom(), spells));
    LocalDate start = spell.dates().startDate();
    LocalDate oldStart = was.dates().startDate();
    boolean wasPaidFromStart = oldStart != null && !oldStart.isBefore(was.effectiveFrom());
    if (start != null
        && !start.equals(oldStart)
        && start.isBefore(spell.effectiveFrom())
        && (spell.previous() == null || spell.followsABreak())
        && (wasPaidFromStart || !start.isBefore(firstDayRun))) {
      Terms first = spell.terms().getFirst();
      Terms opening = first.dated(start, first.leaveDate());
      return new Result(
          updated.begunWith(opening, spell.effectiveFrom(), spell.previous()), given, start);
    }
    boolean earlier =
        spell.previous() == null && spell.effectiveFrom().isBefore(was.effectiveFrom());
    return new Result(updated, given, earlier ? spell.effectiveFrom() : null);
  }

  private static Employment with(Terms terms, Employment known) {
    boolean held =
        known
            .termsOn(terms.effectiveFrom())
            .filter(current -> RosterColumn.differingIn(current, terms).isEmpty())
            .isPresent();
    return held ? known : known.with(terms, _ -> true);
  }

  private static int indexOn(LocalDate date, List<Spell> spells) {
    int index = spells.size() - 1;
    while (index > 0 && spells.get(index).effectiveFrom().isAfter(date)) {
      index--;
    }
    return index;
  }

  private static long breaks(List<Spell> spells) {
    return spells.stream().filter(Spell::followsABreak).count();
  }

  private static LocalDate later(LocalDate one, LocalDate other) {
    return Collections.max(List.of(one, other));
  }
}
