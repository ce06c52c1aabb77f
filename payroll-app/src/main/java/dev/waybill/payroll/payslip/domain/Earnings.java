package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.payslip.domain.PayLine.Kind;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.Employment.Segment;
import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.PayInput;
import dev.waybill.payroll.workforce.domain.Terms;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an employee is entitled to, by everything that is known now. */
public record Earnings(Employment employment, List<PayInput> inputs) {
  private static final BigDecimal WEEKS = BigDecimal.valueOf(52);

  public List<PayLine> in(YearMonth month) {
    List<PayLine> lines = new ArrayList<>(2);
    for (Segment segment : employment.segmentsIn(month)) {
      lines.add(prorated(Kind.SALARY, month, segment, BigDecimal.valueOf(segment.days())));
      BigDecimal unpaid = unpaidDays(segment);
      if (unpaid.signum() > 0) {
        lines.add(prorated(Kind.UNPAID_LEAVE, month, segment, unpaid.negate()));
      }
    }
    for (PayInput input : inputs) {
      if (input.affectsPay()
          && input.kind() != InputKind.LEAVE
          && YearMonth.from(input.from()).equals(month)) {
        // Travel to an interview can be claimed, but only an employee can work overtime.
        Optional<Terms> terms =
            input.kind() == InputKind.OVERTIME
                ? employment.employedOn(input.from())
                : employment.termsOn(input.from());
        terms.ifPresent(found -> lines.add(priced(month, input, found)));
      }
    }
    return lines;
  }

  /**
   * A line for each kind of pay in each month from {@code from} to before {@code until}, wherever
   * the entitlement differs from what has been paid for it, earlier corrections included.
   */
  public List<PayLine> corrections(YearMonth from, YearMonth until, List<PayLine> paid) {
    return Stream.iterate(from, month -> month.isBefore(until), month -> month.plusMonths(1))
        .flatMap(month -> differences(month, paid))
        .toList();
  }

  private Stream<PayLine> differences(YearMonth month, List<PayLine> paid) {
    List<PayLine> due = in(month);
    return Stream.of(Kind.values())
        .map(kind -> {
          Predicate<PayLine> alike = line -> line.kind() == kind && line.earnedIn().equals(month);
          return new PayLine(
              kind,
              month,
              "Correction for " + month,
              PayLine.sum(due, alike).subtract(PayLine.sum(paid, alike)));
        })
        .filter(line -> line.amount().signum() != 0);
  }

  private BigDecimal unpaidDays(Segment segment) {
    if (inputs.isEmpty()) {
      return BigDecimal.ZERO;
    }
    return segment
        .from()
        .datesUntil(segment.to().plusDays(1))
        .map(this::unpaidOn)
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private BigDecimal unpaidOn(LocalDate date) {
    BigDecimal days = BigDecimal.ZERO;
    for (PayInput input : inputs) {
      if (input.kind() == InputKind.LEAVE && input.affectsPay() && input.covers(date)) {
        days = days.add(input.quantity());
      }
    }
    return days.min(BigDecimal.ONE);
  }

  private static PayLine prorated(Kind kind, YearMonth month, Segment segment, BigDecimal days) {
    return new PayLine(
        kind,
        month,
        days.abs().stripTrailingZeros().toPlainString() + " of " + month.lengthOfMonth() + " days",
        Money.rounded(
            segment.annualSalary().multiply(days),
            BigDecimal.valueOf(12L * month.lengthOfMonth())));
  }

  private static PayLine priced(YearMonth month, PayInput input, Terms terms) {
    if (input.kind() == InputKind.EXPENSE) {
      return new PayLine(Kind.EXPENSE, month, "Claim of " + input.from(), input.quantity());
    }
    return new PayLine(
        Kind.OVERTIME,
        month,
        input.quantity() + " hours at " + input.multiplier() + "× on " + input.from(),
        Money.rounded(
            input.quantity().multiply(terms.annualSalary()).multiply(input.multiplier()),
            WEEKS.multiply(terms.weeklyHours())));
  }
}
