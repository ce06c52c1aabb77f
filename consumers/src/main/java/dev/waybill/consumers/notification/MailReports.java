package dev.waybill.consumers.notification;

import dev.waybill.consumers.support.Cursor;
import dev.waybill.consumers.support.Page;
import dev.waybill.consumers.support.Reports;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class MailReports {
  record MailCounts(
      YearMonth month, int sent, int pending, int rejected, int badAddress, int noAddress) {}

  record Mail(
      String employeeId,
      String name,
      @Nullable String address,
      MailStatus status,
      int attempts,
      @Nullable Integer replyCode,
      @Nullable Instant sentAt) {}

  private record Month(YearMonth month) {}

  private final Reports reports;

  MailReports(Reports reports) {
    this.reports = reports;
  }

  List<YearMonth> months() {
    return reports.list(Month.class, "SELECT * FROM notification.month ORDER BY 1 DESC").stream()
        .map(Month::month)
        .toList();
  }

  YearMonth known(YearMonth month) {
    return reports
        .month(Month.class, "SELECT * FROM notification.month WHERE month = ?", month)
        .month();
  }

  MailCounts counts(YearMonth month) {
    return reports.month(
        MailCounts.class,
        """
        SELECT month,
               count(*) FILTER (WHERE status = 'SENT') AS sent,
               count(*) FILTER (WHERE status = 'PENDING') AS pending,
               count(*) FILTER (WHERE status = 'REJECTED') AS rejected,
               count(*) FILTER (WHERE status = 'BAD_ADDRESS') AS bad_address,
               count(*) FILTER (WHERE status = 'NO_ADDRESS') AS no_address
        FROM notification.mail WHERE month = ? GROUP BY month
        """,
        month);
  }

  Page<Mail> mails(YearMonth month, @Nullable MailStatus status, Cursor cursor) {
    return reports.page(
        Mail.class,
        Mail::employeeId,
        cursor,
        """
        SELECT * FROM notification.mail
        WHERE month = ? AND ? IN (status, 'ANY') AND employee_id > ? ORDER BY employee_id LIMIT ?
        """,
        month,
        status == null ? "ANY" : status.name());
  }
}
