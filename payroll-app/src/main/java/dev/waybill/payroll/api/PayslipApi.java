package dev.waybill.payroll.api;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.payrun.PayRuns;
import dev.waybill.payroll.payslip.PayslipReports;
import dev.waybill.payroll.payslip.domain.Payslip;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.YearMonth;
import java.util.List;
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

  PayslipApi(PayRuns runs, PayslipReports reports) {
    this.runs = runs;
    this.reports = reports;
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
  List<PayslipReports.Department> departments(@PathVariable YearMonth month) {
    runs.calculated(month);
    return reports.departments(month);
  }

  @Operation(summary = "What changed against the month before")
  @GetMapping("/changes")
  Page<PayslipReports.Difference> changes(
      @PathVariable YearMonth month, @ParameterObject Page.Request page) {
    runs.calculated(month);
    return reports.differences(month, page);
  }
}
