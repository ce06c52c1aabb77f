package dev.waybill.payroll.workforce.domain;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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

  public String employeeId() {
    return history.get(0).employeeId();
  }

  public Terms latest() {
    return history.get(history.size() - 1);
  }

  public Optional<Terms> termsOn(LocalDate date) {
    for (int i = history.size() - 1; i >= 0; i--) {
      if (!history.get(i).effectiveFrom().isAfter(date)) {
        return Optional.of(history.get(i));
      }
    }
    return Optional.empty();
  }

  /**
   * The month's paid days, earliest first. Later terms correct the start and leave dates of earlier
   * ones, unless they start after those had left: that is a second employment.
   */
  public List<Segment> segmentsIn(YearMonth month) {
    List<Segment> segments = new ArrayList<>(1);
    Terms dates = latest();
    LocalDate until = month.atEndOfMonth();
    for (int i = history.size() - 1; i >= 0; i--) {
      Terms terms = history.get(i);
      if (terms.leavesBefore(dates.startDate())) {
        dates = terms;
      }
      LocalDate from = later(month.atDay(1), later(terms.effectiveFrom(), dates.firstDay()));
      LocalDate to = earlier(until, dates.lastDay());
      if (!from.isAfter(to)) {
        prepend(segments, new Segment(from, to, terms.annualSalary()));
      }
      until = earlier(until, terms.effectiveFrom().minusDays(1));
    }
    return segments;
  }

  /** A change that leaves the salary alone splits no segment, and so costs no penny in rounding. */
  private static void prepend(List<Segment> segments, Segment segment) {
    Segment next = segments.isEmpty() ? null : segments.get(0);
    if (next != null
        && next.annualSalary().compareTo(segment.annualSalary()) == 0
        && next.from().equals(segment.to().plusDays(1))) {
      segments.set(0, new Segment(segment.from(), next.to(), segment.annualSalary()));
    } else {
      segments.add(0, segment);
    }
  }

  private static LocalDate later(LocalDate one, LocalDate other) {
    return one.isAfter(other) ? one : other;
  }

  private static LocalDate earlier(LocalDate one, LocalDate other) {
    return one.isBefore(other) ? one : other;
  }
}
