package dev.waybill.payroll.api;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.payrun.PayRuns;
import dev.waybill.payroll.payslip.PayslipReports;
import dev.waybill.payroll.payslip.RunReview;
import dev.waybill.payroll.payslip.domain.DepartmentTotal;
import dev.waybill.payroll.payslip.domain.PayChange;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.payslip.domain.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.YearMonth;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Payslips")
@RestController
@RequestMapping("/api/runs/{month}")
class PayslipApi {
  private final PayRuns runs;
  private final PayslipReports reports;
  private final RunReview review;

  PayslipApi(PayRuns runs, PayslipReports reports, RunReview review) {
    this.runs = runs;
    this.reports = reports;
    this.review = review;
  }

  @Operation(
      summary = "Payslips in id order, optionally those whose id or name holds the words of q")
  @GetMapping("/payslips")
  Page<Payslip> payslips(
      @PathVariable YearMonth month,
      @RequestParam(defaultValue = "") String q,
      @ParameterObject Page.Request page) {
    runs.calculated(month);
    return reports.search(month, q, page);
  }

  @Operation(summary = "One payslip")
  @GetMapping("/payslip")
  Payslip payslip(@PathVariable YearMonth month, @RequestParam String employeeId) {
    runs.calculated(month);
    return reports.get(month, employeeId);
  }

  @Operation(summary = "Totals by department")
  @GetMapping("/departments")
  Page<DepartmentTotal> departments(
      @PathVariable YearMonth month, @ParameterObject Page.Request page) {
    runs.calculated(month);
    return review.departments(month, page);
  }

  @Operation(summary = "What changed against the month before")
  @GetMapping("/changes")
  Page<PayChange> changes(@PathVariable YearMonth month, @ParameterObject Page.Request page) {
    runs.calculated(month);
    return review.changes(month, page);
  }

  @Operation(summary = "The employees who cannot be calculated")
  @GetMapping("/problems")
  Page<Problem> problems(@PathVariable YearMonth month, @ParameterObject Page.Request page) {
    runs.calculated(month);
    return review.problems(month, page);
  }
}
