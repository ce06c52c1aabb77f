package dev.waybill.consumers.finance;

import dev.waybill.consumers.support.Cursor;
import java.time.YearMonth;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
class FinancePages {
  private final FinanceReports finance;

  FinancePages(FinanceReports finance) {
    this.finance = finance;
  }

  @GetMapping("/finance")
  String months(Model model) {
    model.addAttribute("months", finance.months());
    return "finance/months";
  }

  @GetMapping("/finance/{month}")
  String month(@PathVariable YearMonth month, Cursor cursor, Model model) {
    model.addAttribute("total", finance.month(month));
    model.addAttribute("page", finance.departments(month, cursor));
    return "finance/month";
  }
}
