package dev.waybill.consumers.attendance;

import java.time.YearMonth;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
class AttendancePages {
  private final Locks locks;

  AttendancePages(Locks locks) {
    this.locks = locks;
  }

  @GetMapping("/attendance")
  String months(Model model) {
    model.addAttribute("changes", locks.months());
    return "attendance/months";
  }

  @GetMapping("/attendance/{month}")
  String month(@PathVariable YearMonth month, Model model) {
    model.addAttribute("lock", locks.of(month));
    return "attendance/month";
  }
}
