package dev.waybill.consumers.analytics;

import dev.waybill.consumers.analytics.CostReports.DepartmentCost;
import dev.waybill.consumers.analytics.CostReports.Figures;
import dev.waybill.consumers.analytics.CostReports.MonthCost;
import dev.waybill.consumers.support.Cursor;
import dev.waybill.consumers.support.Page;
import dev.waybill.payroll.web.CsvDownload;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.time.YearMonth;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Analytics")
class AnalyticsApi {
  private final CostReports costs;

  AnalyticsApi(CostReports costs) {
    this.costs = costs;
  }

  @Operation(summary = "Each month's cost and headcount, newest first")
  @GetMapping("/api/analytics/months")
  List<MonthCost> costMonths() {
    return costs.months();
  }

  @Operation(summary = "One month's cost and headcount")
  @GetMapping("/api/analytics/months/{month}")
  MonthCost costMonth(@PathVariable YearMonth month) {
    return costs.month(month);
  }

  @Operation(summary = "A month's cost and headcount by department")
  @GetMapping("/api/analytics/months/{month}/departments")
  Page<DepartmentCost> departmentCosts(
      @PathVariable YearMonth month, @ParameterObject Cursor cursor) {
    return costs.departments(costs.month(month), cursor);
  }

  @Operation(summary = "A month's cost and headcount by department, as CSV")
  @GetMapping({"/api/analytics/months/{month}/cost.csv", "/analytics/{month}/cost.csv"})
  void costCsv(@PathVariable YearMonth month, HttpServletResponse response) {
    MonthCost total = costs.month(month);
    String name = "cost-" + month + (total.provisional() ? "-provisional" : "") + ".csv";
    var csv =
        CsvDownload.forSpreadsheets(
            response, name, "department", "headcount", "gross", "employer_nic", "cost");
    Page.forEach(
        cursor -> costs.departments(total, cursor),
        row -> {
          Figures its = row.figures();
          csv.row(row.department(), its.headcount(), its.gross(), its.employerNic(), its.cost());
        });
    csv.finish();
  }
}
