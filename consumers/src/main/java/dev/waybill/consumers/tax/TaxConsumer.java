package dev.waybill.consumers.tax;

import dev.waybill.consumers.support.Columns;
import dev.waybill.consumers.support.Money;
import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.inbox.Handler;
import dev.waybill.inbox.NotRetryableException;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollClosed;
import dev.waybill.store.BinaryCopy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

@Component
@Order(1)
class TaxConsumer implements PayrollConsumer {
  private static final String NAME = "tax";

  private static final String PAYSLIPS =
      "tax.payslip (month, employee_id, name, gross, tax, employee_nic, employer_nic)";

  // Months are locked in order, so that two instances cannot deadlock.
  private static final String ADD_TO_MONTHS =
      """
      INSERT INTO tax.month_total AS t (month, payslips, gross, tax, employee_nic, employer_nic)
      SELECT * FROM unnest(?::date[], ?::integer[], ?::numeric[], ?::numeric[], ?::numeric[], ?::numeric[])
      ORDER BY 1
      ON CONFLICT (month) DO UPDATE SET
        payslips = t.payslips + excluded.payslips,
        gross = t.gross + excluded.gross,
        tax = t.tax + excluded.tax,
        employee_nic = t.employee_nic + excluded.employee_nic,
        employer_nic = t.employer_nic + excluded.employer_nic
      """;

  private record Total(YearMonth month, int payslips, Amounts amounts) {
    Total plus(Total other) {
      return new Total(month, payslips + other.payslips, amounts.plus(other.amounts));
    }
  }

  private final JdbcTemplate jdbc;

  TaxConsumer(JdbcTemplate jdbc) {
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
    try {
      jdbc.execute((Connection c) -> BinaryCopy.into(c, PAYSLIPS, payslips, TaxConsumer::rowOf));
    } catch (DuplicateKeyException second) {
      throw new NotRetryableException("The employee already has a payslip for this month");
    }
    var totals = new HashMap<YearMonth, Total>();
    for (PaySlipIssued payslip : payslips) {
      totals.merge(
          payslip.month(),
          new Total(payslip.month(), 1, Money.exact(payslip.amounts())),
          Total::plus);
    }
    var columns =
        Columns.of(totals.values())
            .month(Total::month)
            .add(Total::payslips)
            .add(total -> total.amounts().gross())
            .add(total -> total.amounts().tax())
            .add(total -> total.amounts().employeeNic())
            .add(total -> total.amounts().employerNic());
    jdbc.update(ADD_TO_MONTHS, columns.arrays().toArray());
  }

  @Handler(consumer = NAME)
  void onClosed(PayrollClosed closed) {
    Amounts totals = Money.exact(closed.totals());
    BigDecimal owed = totals.tax().add(totals.employeeNic()).add(totals.employerNic());
    jdbc.update(
        """
        INSERT INTO tax.month_total (month, closed_payslips, closed_owed) VALUES (?, ?, ?)
        ON CONFLICT (month) DO UPDATE
        SET closed_payslips = excluded.closed_payslips, closed_owed = excluded.closed_owed
        """,
        closed.month().atDay(1),
        closed.payslips(),
        owed);
  }

  private static Object[] rowOf(PaySlipIssued payslip) {
    Amounts amounts = Money.exact(payslip.amounts());
    return new Object[] {
      payslip.month().atDay(1),
      payslip.employeeId(),
      payslip.name(),
      amounts.gross(),
      amounts.tax(),
      amounts.employeeNic(),
      amounts.employerNic()
    };
  }
}
