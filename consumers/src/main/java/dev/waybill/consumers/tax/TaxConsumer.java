package dev.waybill.consumers.tax;

import dev.waybill.consumers.support.Columns;
import dev.waybill.consumers.support.Money;
import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.inbox.Handler;
import dev.waybill.inbox.NotRetryableException;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollClosed;
import java.math.BigDecimal;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
@Order(1)
class TaxConsumer implements PayrollConsumer {
  private static final String NAME = "tax";

  // Months are locked in order, so that two instances cannot deadlock.
  private static final String RECORD_PAYSLIPS =
      """
      WITH added AS (
        INSERT INTO tax.payslip (month, employee_id, name, gross, tax, employee_nic, employer_nic)
        SELECT * FROM unnest(?::date[], ?::text[], ?::text[],
                             ?::numeric[], ?::numeric[], ?::numeric[], ?::numeric[])
        RETURNING month, gross, tax, employee_nic, employer_nic)
      INSERT INTO tax.month_total AS t (month, payslips, gross, tax, employee_nic, employer_nic)
      SELECT month, count(*), sum(gross), sum(tax), sum(employee_nic), sum(employer_nic)
      FROM added GROUP BY month ORDER BY month
      ON CONFLICT (month) DO UPDATE SET
        payslips = t.payslips + excluded.payslips,
        gross = t.gross + excluded.gross,
        tax = t.tax + excluded.tax,
        employee_nic = t.employee_nic + excluded.employee_nic,
        employer_nic = t.employer_nic + excluded.employer_nic
      """;

  private final JdbcClient jdbc;

  TaxConsumer(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String purpose() {
    return "PAYE and National Insurance per employee and month, and what is owed to HMRC.";
  }

  @Handler(consumer = NAME)
  void onIssued(List<PaySlipIssued> payslips) {
    var columns =
        Columns.of(payslips)
            .month(PaySlipIssued::month)
            .add(PaySlipIssued::employeeId)
            .add(PaySlipIssued::name)
            .money(payslip -> payslip.amounts().gross())
            .money(payslip -> payslip.amounts().tax())
            .money(payslip -> payslip.amounts().employeeNic())
            .money(payslip -> payslip.amounts().employerNic());
    try {
      jdbc.sql(RECORD_PAYSLIPS).params(columns.arrays()).update();
    } catch (DuplicateKeyException second) {
      throw new NotRetryableException("The employee already has a payslip for this month");
    }
  }

  @Handler(consumer = NAME)
  void onClosed(PayrollClosed closed) {
    Amounts totals = Money.exact(closed.totals());
    BigDecimal owed = totals.tax().add(totals.employeeNic()).add(totals.employerNic());
    jdbc.sql(
            """
            INSERT INTO tax.month_total (month, closed_payslips, closed_owed) VALUES (?, ?, ?)
            ON CONFLICT (month) DO UPDATE
            SET closed_payslips = excluded.closed_payslips, closed_owed = excluded.closed_owed
            """)
        .params(closed.month().atDay(1), closed.payslips(), owed)
        .update();
  }
}
