package dev.waybill.consumers.notification;

import dev.waybill.consumers.support.Cursor;
import dev.waybill.payroll.web.Roles;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class NotificationPages {
  private final MailReports reports;
  private final MailQueue queue;
  private final Postman postman;

  NotificationPages(MailReports reports, MailQueue queue, Postman postman) {
    this.reports = reports;
    this.queue = queue;
    this.postman = postman;
  }

  @GetMapping("/notification")
  String month(
      @RequestParam(required = false) @Nullable YearMonth month,
      @RequestParam(required = false) @Nullable MailStatus status,
      Cursor cursor,
      Model model) {
    List<YearMonth> months = reports.months();
    model.addAttribute("months", months);
    model.addAttribute("obstacle", postman.obstacle());
    YearMonth shown = month != null || months.isEmpty() ? month : months.getFirst();
    if (shown != null) {
      model.addAttribute("counts", reports.counts(shown));
      model.addAttribute("status", status);
      model.addAttribute("statuses", MailStatus.values());
      model.addAttribute("page", reports.mails(shown, status, cursor));
    }
    return "notification/month";
  }

  @PreAuthorize(Roles.IS_PREPARER)
  @PostMapping("/notification/{month}/retry")
  String retry(@PathVariable YearMonth month) {
    queue.requeueRejected(reports.known(month));
    return "redirect:/notification?month={month}";
  }
}
