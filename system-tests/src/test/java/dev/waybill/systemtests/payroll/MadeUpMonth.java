package dev.waybill.systemtests.payroll;

import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollClosed;
import dev.waybill.payroll.events.PayrollFrozen;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.IntStream;

/** What payroll would publish for a month, without running payroll. */
final class MadeUpMonth {
  private static final int EVENTS_PER_COMMIT = 10_000;
  private static final List<String> DEPARTMENTS =
      List.of(
          "Operations",
          "Operations",
          "Operations",
          "Engineering",
          "Engineering",
          "Sales",
          "Customer support",
          "Finance",
          "Legal");

  private MadeUpMonth() {}

  /** Publishes a frozen, issued and closed month, and returns its totals. */
  static Amounts publish(PayrollSystem system, YearMonth month, int employees) {
    Amounts totals = Amounts.ZERO;
    for (int first = 0; first < employees; first += EVENTS_PER_COMMIT) {
      List<PaySlipIssued> payslips =
          IntStream.range(first, Math.min(employees, first + EVENTS_PER_COMMIT))
              .mapToObj(employee -> payslip(month, employee))
              .toList();
      system.publish(payslips);
      totals = payslips.stream().map(PaySlipIssued::amounts).reduce(totals, Amounts::plus);
    }
    system.publish(
        List.of(
            new PayrollFrozen(month, 1, 1, "approver"),
            new PayrollClosed(month, employees, totals)));
    return totals;
  }

  private static PaySlipIssued payslip(YearMonth month, int employee) {
    long gross = 180_000 + employee * 7_919L % 400_000 + 1_000L * month.getMonthValue();
    long tax = gross / 7;
    long nic = gross / 19;
    long expenses = employee % 20 == 0 ? 4_250 : 0;
    String id = "E%07d".formatted(employee);
    return new PaySlipIssued(
        id,
        month,
        "Employee " + employee,
        id + "@example.test",
        DEPARTMENTS.get(employee % DEPARTMENTS.size()),
        new Amounts(
            pounds(gross),
            pounds(tax),
            pounds(nic),
            pounds(gross / 8),
            pounds(expenses),
            pounds(0),
            pounds(gross - tax - nic + expenses)));
  }

  private static BigDecimal pounds(long pence) {
    return BigDecimal.valueOf(pence, 2);
  }
}
