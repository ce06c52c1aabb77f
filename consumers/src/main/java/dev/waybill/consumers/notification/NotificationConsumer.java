package dev.waybill.consumers.notification;

import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.events.Envelope;
import dev.waybill.inbox.Handler;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.store.BinaryCopy;
import java.sql.Connection;
import java.time.YearMonth;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Only queues mail: a handler that sent it would repeat a whole batch after any rollback. */
@Component
@Order(3)
class NotificationConsumer implements PayrollConsumer {
  private static final String NAME = "notification";

  private static final String MAIL =
      "notification.mail (month, employee_id, event_id, name, address, status)";

  private final JdbcTemplate jdbc;
  private final TransactionTemplate savepoint;

  NotificationConsumer(JdbcTemplate jdbc, PlatformTransactionManager transactions) {
    this.jdbc = jdbc;
    savepoint = new TransactionTemplate(transactions);
    savepoint.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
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
    try {
      savepoint.execute(_ ->
          jdbc.execute(
              (Connection c) -> BinaryCopy.into(c, MAIL, payslips, NotificationConsumer::rowOf)));
    } catch (DuplicateKeyException someHaveTheirMail) {
      String insert = "INSERT INTO " + MAIL + " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
      payslips.forEach(payslip -> jdbc.update(insert, rowOf(payslip)));
    }
    // Months are locked in order, so that two instances cannot deadlock.
    var months = new TreeSet<YearMonth>();
    payslips.forEach(payslip -> months.add(payslip.event().month()));
    for (YearMonth month : months) {
      jdbc.update(
          "INSERT INTO notification.month VALUES (?) ON CONFLICT DO NOTHING", month.atDay(1));
    }
  }

  private static @Nullable Object[] rowOf(Envelope<PaySlipIssued> received) {
    PaySlipIssued payslip = received.event();
    return new @Nullable Object[] {
      payslip.month().atDay(1),
      payslip.employeeId(),
      received.id(),
      payslip.name(),
      payslip.email(),
      MailStatus.ofNewMailTo(payslip.email()).name()
    };
  }
}
