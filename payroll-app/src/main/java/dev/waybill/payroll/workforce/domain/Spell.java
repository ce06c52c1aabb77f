package dev.waybill.payroll.workforce.domain;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The terms of one unbroken employment.
 *
 * @param dates the terms whose start and leave dates hold for all of it
 * @param resumption terms that carry on after the leave date, with no new start, and may have been
 *     written before it was known; they pay nothing past it
 * @param previous the dates of the employment before
 */
public record Spell(
    List<Terms> terms, Terms dates, @Nullable Terms resumption, @Nullable Terms previous) {
  /**
   * Later terms correct the dates of earlier ones, unless they start after those had left: that is
   * a second employment.
   */
  static List<Spell> in(List<Terms> history) {
    List<Spell> spells = new ArrayList<>(1);
    int first = 0;
    Terms dates = history.getFirst();
    long datesVersion = dates.version();
    Terms resumption = null;
    Terms previous = null;
    for (int i = 1; i < history.size(); i++) {
      Terms terms = history.get(i);
      if (dates.leavesBefore(terms.startDate())) {
        spells.add(new Spell(history.subList(first, i), dates, resumption, previous));
        first = i;
        previous = dates;
        dates = terms;
        datesVersion = terms.version();
        resumption = null;
      } else if (dates.leavesBefore(terms.lastDay())
          && !mayPostpone(dates, datesVersion, history.get(i - 1), terms)) {
        resumption = resumption == null ? terms : resumption;
      } else {
        // Earlier terms that were corrected later say nothing about a date that they do not hold.
        boolean newDate =
            terms.version() != Terms.IMPORTED && !terms.lastDay().equals(dates.lastDay());
        datesVersion = newDate ? terms.version() : Math.max(datesVersion, terms.version());
        dates = terms.datedAs(dates).equals(terms) ? dates : terms;
        resumption = null;
      }
    }
    spells.add(new Spell(history.subList(first, history.size()), dates, resumption, previous));
    return spells;
  }

  /**
   * Whether terms put off or withdraw a leave date knowingly: an import that changed it, or an
   * event that is newer than those that held it.
   */
  private static boolean mayPostpone(Terms dates, long datesVersion, Terms before, Terms terms) {
    if (dates.leavesBefore(terms.effectiveFrom()) && !terms.leavesBefore(terms.effectiveFrom())) {
      return false;
    }
    return terms.version() == Terms.IMPORTED
        ? !terms.lastDay().equals(before.lastDay())
        : terms.version() > datesVersion;
  }

  public LocalDate effectiveFrom() {
    return terms.getFirst().effectiveFrom();
  }

  /** Whether it starts after an earlier employment has ended. */
  public boolean followsABreak() {
    return previous != null && previous.leavesBefore(dates.startDate());
  }

  LocalDate firstDay() {
    return previous == null || followsABreak() ? dates.firstDay() : previous.lastDay().plusDays(1);
  }
}
