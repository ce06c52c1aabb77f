package dev.waybill.consumers.tax;

import dev.waybill.consumers.support.Cursor;
import java.time.YearMonth;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class TaxPages {
  private final TaxReports tax;

  TaxPages(TaxReports tax) {
    this.tax = tax;
  }

  @GetMapping("/tax")
  String months(Model model) {
    model.addAttribute("months", tax.months());
    return "tax/months";
  }

  @GetMapping("/tax/{month}")
  String month(@PathVariable YearMonth month, Cursor cursor, Model model) {
    model.addAttribute("total", tax.month(month));
    model.addAttribute("page", tax.payslips(month, cursor));
    return "tax/month";
  }

  @GetMapping("/tax/employee")
  String employee(@RequestParam String id, Model model) {
    model.addAttribute("employeeId", id);
    model.addAttribute("months", tax.employee(id));
    return "tax/employee";
  }
}
