package dev.waybill.payroll.workforce.domain;

import dev.waybill.payroll.common.Refusal;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One employee's terms over time.
 *
 * @param history never empty, oldest first
 */
public record Employment(List<Terms> history) {
  /** Days employed on one salary, both ends included. */
  public record Segment(LocalDate from, LocalDate to, BigDecimal annualSalary) {
    public long days() {
      return ChronoUnit.DAYS.between(from, to) + 1;
    }
  }

  private record Period(LocalDate from, LocalDate to, Terms terms) {}

  static Employment of(Collection<Terms> terms) {
    return new Employment(List.copyOf(byDate(terms).values()));
  }

  public String employeeId() {
    return history.getFirst().employeeId();
  }

  public Terms latest() {
    return history.getLast();
  }

  public List<Spell> spells() {
    return Spell.in(history);
  }

  public Optional<Terms> termsOn(LocalDate date) {
    for (int i = history.size() - 1; i >= 0; i--) {
      if (!history.get(i).effectiveFrom().isAfter(date)) {
        return Optional.of(history.get(i));
      }
    }
    return Optional.empty();
  }

  /** The terms in force on a date, or the first if it lies before them all. */
  public Terms nearest(LocalDate date) {
    return termsOn(date).orElse(history.getFirst());
  }

  /** The terms that pay for a date; empty if it lies outside employment. */
  public Optional<Terms> employedOn(LocalDate date) {
    return periods(date, date).stream().findFirst().map(Period::terms);
  }

  /** The last month with a day of employment, up to the given one. */
  public Optional<YearMonth> lastEmployed(YearMonth upTo) {
    List<Period> periods = periods(LocalDate.MIN, upTo.atEndOfMonth());
    return periods.isEmpty()
        ? Optional.empty()
        : Optional.of(YearMonth.from(periods.getLast().to()));
  }

  /** The month's paid days, earliest first. */
  public List<Segment> segmentsIn(YearMonth month) {
    List<Segment> segments = new ArrayList<>(1);
    for (Period period : periods(month.atDay(1), month.atEndOfMonth())) {
      append(segments, new Segment(period.from(), period.to(), period.terms().annualSalary()));
    }
    return segments;
  }

  /**
   * Throws a {@link Refusal} if it is in doubt whether the employee was still there on any day that
   * this month's run could pay or correct.
   */
  public void checkDates(YearMonth firstRun, YearMonth month) {
    List<Spell> spells = spells();
    LocalDate payDay = month.atEndOfMonth();
    for (int i = 0; i < spells.size(); i++) {
      Terms dates = spells.get(i).dates();
      Terms resumption = spells.get(i).resumption();
      if (resumption == null || resumption.effectiveFrom().isAfter(payDay)) {
        continue;
      }
      LocalDate lastInDoubt =
          i + 1 < spells.size()
              ? earlier(payDay, spells.get(i + 1).firstDay().minusDays(1))
              : payDay;
      if (dates.leavesBefore(lastInDoubt) && !lastInDoubt.isBefore(firstRun.atDay(1))) {
        throw new Refusal(
            "Left on %s, but the terms from %s carry on with no new start date. Give those terms the leave date or a new start date, or change the leave date in the terms from %s."
                .formatted(dates.leaveDate(), resumption.effectiveFrom(), dates.effectiveFrom()));
      }
    }
  }

  /**
   * Adds or replaces terms. Each value that they change runs on through the later terms, until one
   * changes that same value or is not {@code open} to it.
   */
  public Employment with(Terms changed, Predicate<Terms> open) {
    NavigableMap<LocalDate, Terms> all = byDate(history);
    Terms before = nearest(changed.effectiveFrom());
    Terms after = changed;
    all.put(changed.effectiveFrom(), changed);
    for (Terms later : history) {
      if (later.effectiveFrom().isAfter(changed.effectiveFrom())) {
        if (!open.test(later)) {
          break;
        }
        after = later.following(before, after);
        before = later;
        all.put(later.effectiveFrom(), after);
      }
    }
    return of(all.values());
  }

  /**
   * Begins an employment on the start date of {@code opening}, with its values. All terms from then
   * {@code through} a date become part of it.
   *
   * @param previous the dates that the employment before it keeps
   */
  public Employment begunWith(Terms opening, LocalDate through, @Nullable Terms previous) {
    LocalDate start = opening.firstDay();
    Terms first = opening.from(start, nearest(start).versionOfImportFrom(start));
    NavigableMap<LocalDate, Terms> all = byDate(with(first, _ -> true).history());
    all.subMap(start, true, through, true).replaceAll((_, terms) -> terms.datedAs(first));
    Map.Entry<LocalDate, Terms> before = all.lowerEntry(start);
    if (before != null && previous != null) {
      all.put(before.getKey(), before.getValue().datedAs(previous));
    }
    return of(all.values());
  }

  private List<Period> periods(LocalDate first, LocalDate last) {
    List<Period> periods = new ArrayList<>(1);
    for (Spell spell : spells()) {
      List<Terms> terms = spell.terms();
      for (int i = 0; i < terms.size(); i++) {
        LocalDate from = later(first, later(terms.get(i).effectiveFrom(), spell.firstDay()));
        LocalDate to = earlier(last, spell.dates().lastDay());
        if (i + 1 < terms.size()) {
          to = earlier(to, terms.get(i + 1).effectiveFrom().minusDays(1));
        }
        if (!from.isAfter(to)) {
          periods.add(new Period(from, to, terms.get(i)));
        }
      }
    }
    return periods;
  }

  /** A change that leaves the salary alone splits no segment, and so costs no penny in rounding. */
  private static void append(List<Segment> segments, Segment segment) {
    int end = segments.size() - 1;
    Segment last = end < 0 ? null : segments.get(end);
    if (last != null
        && last.annualSalary().compareTo(segment.annualSalary()) == 0
        && segment.from().equals(last.to().plusDays(1))) {
      segments.set(end, new Segment(last.from(), segment.to(), segment.annualSalary()));
    } else {
      segments.add(segment);
    }
  }

  private static NavigableMap<LocalDate, Terms> byDate(Collection<Terms> terms) {
    NavigableMap<LocalDate, Terms> byDate = new TreeMap<>();
    terms.forEach(each -> byDate.put(each.effectiveFrom(), each));
    return byDate;
  }

  private static LocalDate later(LocalDate one, LocalDate other) {
    return one.isAfter(other) ? one : other;
  }

  private static LocalDate earlier(LocalDate one, LocalDate other) {
    return one.isBefore(other) ? one : other;
  }
}
