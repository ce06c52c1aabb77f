package dev.waybill.systemtests.payroll;

import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.events.input.LeaveRecorded;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The rules for gross pay, worked out day by day, sharing no code with payroll. */
final class GrossModel {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private record Version(long number, Object input) {}

  private final Map<String, Map<String, Version>> latest = new HashMap<>();
  private final Map<String, BigDecimal> paid = new HashMap<>();
  private final YearMonth first;

  GrossModel(YearMonth first) {
    this.first = first;
  }

  void learn(Object input) {
    switch (input) {
      case EmployeeChanged terms ->
          keep(terms.employeeId(), "terms " + terms.effectiveFrom(), terms.version(), input);
      case LeaveRecorded leave ->
          keep(leave.employeeId(), "leave " + leave.leaveId(), leave.version(), input);
      case AttendanceRecorded entry ->
          keep(entry.employeeId(), "overtime " + entry.entryId(), entry.version(), input);
      default -> {}
    }
  }

  /** Pays everyone all that they have earned so far, less what they have had. Omits zeros. */
  Map<String, BigDecimal> pay(YearMonth month) {
    var gross = new TreeMap<String, BigDecimal>();
    for (String employee : latest.keySet()) {
      BigDecimal earned = BigDecimal.ZERO;
      for (YearMonth past = first; !past.isAfter(month); past = past.plusMonths(1)) {
        earned = earned.add(earned(employee, past));
      }
      BigDecimal due = earned.subtract(paid.getOrDefault(employee, BigDecimal.ZERO));
      paid.put(employee, earned);
      if (due.signum() != 0) {
        gross.put(employee, due);
      }
    }
    return gross;
  }

  private BigDecimal earned(String employee, YearMonth month) {
    var days = new HashMap<EmployeeChanged, BigDecimal>();
    var unpaidDays = new HashMap<EmployeeChanged, BigDecimal>();
    var lines = new ArrayList<BigDecimal>();
    for (LocalDate day : month.atDay(1).datesUntil(month.plusMonths(1).atDay(1)).toList()) {
      termsOn(employee, day)
          .ifPresent(terms -> {
            days.merge(terms, BigDecimal.ONE, BigDecimal::add);
            unpaidDays.merge(terms, unpaid(employee, day), BigDecimal::add);
            overtime(terms, day).forEach(lines::add);
          });
    }
    BigDecimal divisor = BigDecimal.valueOf(12L * month.lengthOfMonth());
    days.forEach((terms, count) -> lines.add(line(terms, count, divisor)));
    unpaidDays.forEach((terms, count) -> lines.add(line(terms, count, divisor).negate()));
    return lines.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private Optional<EmployeeChanged> termsOn(String employee, LocalDate day) {
    return known(employee, EmployeeChanged.class)
        .filter(terms -> !terms.effectiveFrom().isAfter(day))
        .max(Comparator.comparing(EmployeeChanged::effectiveFrom))
        .filter(terms -> !day.isBefore(terms.startDate()))
        .filter(terms -> terms.leaveDate() == null || !day.isAfter(terms.leaveDate()));
  }

  private BigDecimal unpaid(String employee, LocalDate day) {
    return known(employee, LeaveRecorded.class)
        .filter(leave -> leave.status() == Approval.APPROVED && !leave.paid())
        .filter(leave -> !day.isBefore(leave.from()) && !day.isAfter(leave.to()))
        .map(leave -> leave.halfDay() ? HALF : BigDecimal.ONE)
        .reduce(BigDecimal.ZERO, BigDecimal::add)
        .min(BigDecimal.ONE);
  }

  private Stream<BigDecimal> overtime(EmployeeChanged terms, LocalDate day) {
    BigDecimal yearlyHours = terms.weeklyHours().multiply(BigDecimal.valueOf(52));
    return known(terms.employeeId(), AttendanceRecorded.class)
        .filter(entry -> entry.status() == Approval.APPROVED && entry.date().equals(day))
        .map(entry -> line(terms, entry.overtimeHours().multiply(entry.multiplier()), yearlyHours));
  }

  private static BigDecimal line(EmployeeChanged terms, BigDecimal times, BigDecimal over) {
    return terms.annualSalary().multiply(times).divide(over, 2, RoundingMode.HALF_UP);
  }

  private void keep(String employee, String subject, long version, Object input) {
    latest
        .computeIfAbsent(employee, _ -> new HashMap<>())
        .merge(subject, new Version(version, input), (a, b) -> a.number() >= b.number() ? a : b);
  }

  private <T> Stream<T> known(String employee, Class<T> type) {
    return latest.get(employee).values().stream()
        .map(Version::input)
        .filter(type::isInstance)
        .map(type::cast);
  }
}
