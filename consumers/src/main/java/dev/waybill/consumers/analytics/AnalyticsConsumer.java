package dev.waybill.consumers.analytics;

import dev.waybill.consumers.support.Columns;
import dev.waybill.consumers.support.Money;
import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.inbox.Handler;
import dev.waybill.payroll.events.PaySlipCalculated;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollCalculated;
import dev.waybill.payroll.events.PayrollClosed;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.HashMap;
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
      SELECT * FROM unnest(?::date[], ?::integer[], ?::text[], ?::integer[], ?::numeric[], ?::numeric[])
      ORDER BY 1, 2, 3
      ON CONFLICT (month, revision, department) DO UPDATE SET
        headcount = c.headcount + excluded.headcount,
        gross = c.gross + excluded.gross,
        employer_nic = c.employer_nic + excluded.employer_nic
      """;

  private record Centre(YearMonth month, int revision, String department) {}

  private record Cost(Centre centre, int headcount, BigDecimal gross, BigDecimal employerNic) {
    static Cost of(PaySlipCalculated payslip) {
      return new Cost(
          new Centre(payslip.month(), payslip.revision(), payslip.department()),
          1,
          Money.exact(payslip.gross()),
          Money.exact(payslip.employerNic()));
    }

    Cost plus(Cost other) {
      return new Cost(
          centre,
          headcount + other.headcount,
          gross.add(other.gross),
          employerNic.add(other.employerNic));
    }
  }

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
    var costs = new HashMap<Centre, Cost>();
    for (PaySlipCalculated payslip : payslips) {
      Cost cost = Cost.of(payslip);
      costs.merge(cost.centre(), cost, Cost::plus);
    }
    var columns =
        Columns.of(costs.values())
            .month(cost -> cost.centre().month())
            .add(cost -> cost.centre().revision())
            .add(cost -> cost.centre().department())
            .add(Cost::headcount)
            .add(Cost::gross)
            .add(Cost::employerNic);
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
