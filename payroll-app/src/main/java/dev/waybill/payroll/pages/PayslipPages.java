package dev.waybill.payroll.pages;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.payrun.PayRuns;
import dev.waybill.payroll.payrun.domain.RunState;
import dev.waybill.payroll.payrun.domain.RunStatus;
import dev.waybill.payroll.payslip.PayslipReports;
import dev.waybill.payroll.payslip.PayslipSheet;
import dev.waybill.payroll.payslip.RunReview;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class PayslipPages {
  public record Comparison(String label, BigDecimal before, BigDecimal now) {}

  private final PayRuns runs;
  private final PayslipReports reports;
  private final RunReview review;

  PayslipPages(PayRuns runs, PayslipReports reports, RunReview review) {
    this.runs = runs;
    this.reports = reports;
    this.review = review;
  }

  @GetMapping("/payslips")
  String search(
      @RequestParam @Nullable YearMonth month,
      @RequestParam(defaultValue = "") String q,
      Page.Request page,
      Model model) {
    List<YearMonth> months =
        runs.newestFirst().stream()
            .filter(run -> run.state().reached(RunState.CALCULATED))
            .map(RunStatus::month)
            .toList();
    model.addAttribute("months", months).addAttribute("q", q);
    if (!months.isEmpty()) {
      YearMonth shown = runs.calculated(requireNonNullElse(month, months.getFirst())).month();
      model.addAttribute("month", shown).addAttribute("payslips", reports.search(shown, q, page));
    }
    return "payslips";
  }

  @GetMapping("/runs/{month}/payslip")
  String payslip(@PathVariable YearMonth month, @RequestParam String employeeId, Model model) {
    boolean issued = runs.calculated(month).state().reached(RunState.ISSUING);
    model
        .addAttribute("month", month)
        .addAttribute("sheet", PayslipSheet.of(reports.get(month, employeeId), issued));
    return "payslip";
  }

  @GetMapping("/runs/{month}/changes")
  String changes(@PathVariable YearMonth month, Page.Request page, Model model) {
    RunStatus run = runs.calculated(month);
    model.addAttribute("run", run);
    runs.find(month.minusMonths(1))
        .ifPresent(previous ->
            model
                .addAttribute("previous", previous)
                .addAttribute("totals", compare(previous.totals(), run.totals()))
                .addAttribute("differences", review.changes(month, page)));
    return "changes";
  }

  private static List<Comparison> compare(Amounts before, Amounts now) {
    return List.of(
        new Comparison("Gross pay", before.gross(), now.gross()),
        new Comparison("Income tax", before.tax(), now.tax()),
        new Comparison("Employee NIC", before.employeeNic(), now.employeeNic()),
        new Comparison("Employer NIC", before.employerNic(), now.employerNic()),
        new Comparison("Expenses", before.expenses(), now.expenses()),
        new Comparison("Net pay", before.net(), now.net()));
  }
}
