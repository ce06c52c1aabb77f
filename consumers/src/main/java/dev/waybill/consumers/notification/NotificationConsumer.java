package dev.waybill.consumers.notification;

import dev.waybill.consumers.support.Columns;
import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.events.Envelope;
import dev.waybill.inbox.Handler;
import dev.waybill.payroll.events.PaySlipIssued;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Only queues mail: a handler that sent it would repeat a whole batch after any rollback. */
@Component
@Order(3)
class NotificationConsumer implements PayrollConsumer {
  private static final String NAME = "notification";

  private static final String QUEUE =
      """
      WITH queued AS (
        INSERT INTO notification.mail (month, employee_id, event_id, name, address, status)
        SELECT * FROM unnest(?::date[], ?::text[], ?::uuid[], ?::text[], ?::text[], ?::text[])
        ON CONFLICT DO NOTHING
        RETURNING month)
      INSERT INTO notification.month SELECT DISTINCT month FROM queued ORDER BY month
      ON CONFLICT DO NOTHING
      """;

  private final JdbcClient jdbc;

  NotificationConsumer(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String purpose() {
    return "One mail to each employee when their payslip is issued, with no amounts in it.";
  }

  @Handler(consumer = NAME)
  void onIssued(List<Envelope<PaySlipIssued>> payslips) {
    var columns =
        Columns.of(payslips)
            .month(payslip -> payslip.event().month())
            .add(payslip -> payslip.event().employeeId())
            .add(Envelope::id)
            .add(payslip -> payslip.event().name())
            .add(payslip -> payslip.event().email())
            .add(payslip -> MailStatus.ofNewMailTo(payslip.event().email()));
    jdbc.sql(QUEUE).params(columns.arrays()).update();
  }
}
