package dev.waybill.consumers.analytics;

import dev.waybill.consumers.support.Columns;
import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.inbox.Handler;
import dev.waybill.payroll.events.PaySlipCalculated;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollCalculated;
import dev.waybill.payroll.events.PayrollClosed;
import java.time.YearMonth;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Adds up each revision apart from the others, and the issued payslips as one more. */
@Component
@Order(5)
class AnalyticsConsumer implements PayrollConsumer {
  private static final String NAME = "analytics";
  private static final int ISSUED = -1;

  // Rows are locked in order, so that two instances cannot deadlock.
  private static final String ADD_COSTS =
      """
      INSERT INTO analytics.cost AS c
      SELECT month, revision, department, count(*), sum(gross), sum(employer_nic)
      FROM unnest(?::date[], ?::integer[], ?::text[], ?::numeric[], ?::numeric[])
        AS payslip (month, revision, department, gross, employer_nic)
      GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
      ON CONFLICT (month, revision, department) DO UPDATE SET
        headcount = c.headcount + excluded.headcount,
        gross = c.gross + excluded.gross,
        employer_nic = c.employer_nic + excluded.employer_nic
      """;

  private final JdbcClient jdbc;

  AnalyticsConsumer(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String purpose() {
    return "Cost and headcount by department and month, provisional until the month closes.";
  }

  @Handler(consumer = NAME)
  void onPayslipsCalculated(List<PaySlipCalculated> payslips) {
    var columns =
        Columns.of(payslips)
            .month(PaySlipCalculated::month)
            .add(PaySlipCalculated::revision)
            .add(PaySlipCalculated::department)
            .money(PaySlipCalculated::gross)
            .money(PaySlipCalculated::employerNic);
    jdbc.sql(ADD_COSTS).params(columns.arrays()).update();
  }

  @Handler(consumer = NAME)
  void onPayslipsIssued(List<PaySlipIssued> payslips) {
    onPayslipsCalculated(payslips.stream().map(AnalyticsConsumer::asRevision).toList());
  }

  @Handler(consumer = NAME)
  void onCalculated(PayrollCalculated run) {
    expect(run.month(), run.revision(), run.payslips());
  }

  @Handler(consumer = NAME)
  void onClosed(PayrollClosed run) {
    expect(run.month(), ISSUED, run.payslips());
  }

  private void expect(YearMonth month, int revision, int payslips) {
    jdbc.sql("INSERT INTO analytics.revision VALUES (?, ?, ?)")
        .params(month.atDay(1), revision, payslips)
        .update();
  }

  private static PaySlipCalculated asRevision(PaySlipIssued payslip) {
    return new PaySlipCalculated(
        payslip.employeeId(),
        payslip.month(),
        ISSUED,
        payslip.department(),
        payslip.amounts().gross(),
        payslip.amounts().employerNic());
  }
}
