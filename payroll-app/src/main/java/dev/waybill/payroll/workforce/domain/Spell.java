package dev.waybill.payroll.workforce.domain;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The terms of one unbroken employment.
 *
 * @param dates the terms whose start and leave dates hold for all of it
 * @param resumption terms that carry on after the leave date, with no new start; they pay nothing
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
    Terms dates = history.get(0);
    Terms resumption = null;
    Terms previous = null;
    for (int i = 1; i < history.size(); i++) {
      Terms terms = history.get(i);
      if (dates.leavesBefore(terms.startDate())) {
        spells.add(new Spell(history.subList(first, i), dates, resumption, previous));
        first = i;
        previous = dates;
        dates = terms;
        resumption = null;
      } else if (dates.leavesBefore(terms.effectiveFrom())
          && !terms.leavesBefore(terms.effectiveFrom())) {
        resumption = resumption == null ? terms : resumption;
      } else {
        dates = terms.datedAs(dates).equals(terms) ? dates : terms;
        resumption = null;
      }
    }
    spells.add(new Spell(history.subList(first, history.size()), dates, resumption, previous));
    return spells;
  }

  public LocalDate effectiveFrom() {
    return terms.get(0).effectiveFrom();
  }

  /** Whether it starts after an earlier employment has ended. */
  public boolean followsABreak() {
    return previous != null && previous.leavesBefore(dates.startDate());
  }

  LocalDate firstDay() {
    return previous == null || followsABreak() ? dates.firstDay() : previous.lastDay().plusDays(1);
  }
}
