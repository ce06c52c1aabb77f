package dev.waybill.consumers.notification;

import dev.waybill.consumers.support.Reports;
import java.sql.Types;
import java.time.Duration;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The mail that is still to be sent. */
@Component
class MailQueue {
  private static final String IS_DUE = "status = 'PENDING' AND due_at <= now()";
  private static final String IS_THE_MAIL = "month = :month AND employee_id = :employee";

  private final JdbcClient jdbc;
  private final Reports reports;

  MailQueue(JdbcClient jdbc, Reports reports) {
    this.jdbc = jdbc;
    this.reports = reports;
  }

  List<QueuedMail> due(int limit) {
    String sql = "SELECT * FROM notification.mail WHERE " + IS_DUE + " ORDER BY due_at LIMIT ?";
    return reports.list(QueuedMail.class, sql, limit);
  }

  /** Locks the mail until the transaction ends. False if another instance has it, or had it. */
  boolean claim(QueuedMail mail) {
    // Written so that the planner cannot prefer the index of due mail to the primary key.
    String sql =
        "SELECT %s FROM notification.mail WHERE %s FOR UPDATE SKIP LOCKED"
            .formatted(IS_DUE, IS_THE_MAIL);
    return about(mail, sql).query(Boolean.class).optional().orElse(false);
  }

  void markSent(QueuedMail mail) {
    attempted(mail, null, "status = 'SENT', sent_at = clock_timestamp()").update();
  }

  void markRejected(QueuedMail mail, int replyCode) {
    attempted(mail, replyCode, "status = 'REJECTED'").update();
  }

  void defer(QueuedMail mail, @Nullable Integer replyCode, Duration firstRetry) {
    attempted(
            mail,
            replyCode,
            "due_at = clock_timestamp() + :wait * 2 ^ least(attempts, 6) * interval '1 ms'")
        .param("wait", firstRetry.toMillis())
        .update();
  }

  /** Returns how many of the month's rejected mails are now queued again. */
  int requeueRejected(YearMonth month) {
    return jdbc.sql(
            """
            UPDATE notification.mail SET status = 'PENDING', due_at = now()
            WHERE month = ? AND status = 'REJECTED'
            """)
        .param(month.atDay(1))
        .update();
  }

  private JdbcClient.StatementSpec attempted(
      QueuedMail mail, @Nullable Integer replyCode, String outcome) {
    String sql =
        "UPDATE notification.mail SET attempts = attempts + 1, reply_code = :code, %s WHERE %s"
            .formatted(outcome, IS_THE_MAIL);
    return about(mail, sql).param("code", replyCode, Types.INTEGER);
  }

  private JdbcClient.StatementSpec about(QueuedMail mail, String sql) {
    return jdbc.sql(sql).param("month", mail.month().atDay(1)).param("employee", mail.employeeId());
  }
}
