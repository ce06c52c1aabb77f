package dev.waybill.consumers.notification;

import dev.waybill.consumers.notification.MailReports.Mail;
import dev.waybill.consumers.notification.MailReports.MailCounts;
import dev.waybill.consumers.support.Cursor;
import dev.waybill.consumers.support.Page;
import dev.waybill.payroll.web.Roles;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Notification")
class NotificationApi {
  record Requeued(int mails) {}

  private final MailReports reports;
  private final MailQueue queue;

  NotificationApi(MailReports reports, MailQueue queue) {
    this.reports = reports;
    this.queue = queue;
  }

  @Operation(summary = "The months that have mail, newest first")
  @GetMapping("/api/notification/months")
  List<YearMonth> mailMonths() {
    return reports.months();
  }

  @Operation(summary = "How many of a month's mails are in each state")
  @GetMapping("/api/notification/months/{month}")
  MailCounts counts(@PathVariable YearMonth month) {
    return reports.counts(month);
  }

  @Operation(summary = "A month's mails, by employee")
  @GetMapping("/api/notification/months/{month}/mails")
  Page<Mail> mails(
      @PathVariable YearMonth month,
      @RequestParam(required = false) @Nullable MailStatus status,
      @ParameterObject Cursor cursor) {
    return reports.mails(reports.known(month), status, cursor);
  }

  @Operation(summary = "Queues the mails that the server rejected again (preparer)")
  @PreAuthorize(Roles.IS_PREPARER)
  @PostMapping("/api/notification/months/{month}/retry")
  Requeued retry(@PathVariable YearMonth month) {
    return new Requeued(queue.requeueRejected(reports.known(month)));
  }
}
