package dev.waybill.consumers.tax;

import dev.waybill.consumers.support.Cursor;
import dev.waybill.consumers.support.Page;
import dev.waybill.consumers.tax.TaxReports.TaxLine;
import dev.waybill.consumers.tax.TaxReports.TaxToDate;
import dev.waybill.payroll.web.CsvDownload;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.time.YearMonth;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Tax")
class TaxApi {
  private final TaxReports tax;

  TaxApi(TaxReports tax) {
    this.tax = tax;
  }

  @Operation(summary = "What is owed to HMRC for each month, newest first")
  @GetMapping("/api/tax/months")
  List<TaxMonth> taxMonths() {
    return tax.months();
  }

  @Operation(summary = "What is owed to HMRC for one month")
  @GetMapping("/api/tax/months/{month}")
  TaxMonth taxMonth(@PathVariable YearMonth month) {
    return tax.month(month);
  }

  @Operation(summary = "A month's tax and NIC per employee")
  @GetMapping("/api/tax/months/{month}/payslips")
  Page<TaxLine> payslips(@PathVariable YearMonth month, @ParameterObject Cursor cursor) {
    tax.month(month);
    return tax.payslips(month, cursor);
  }

  @Operation(summary = "One employee's months, newest first, with tax year to date")
  @GetMapping("/api/tax/payslips")
  List<TaxToDate> employee(@RequestParam String employeeId) {
    return tax.employee(employeeId);
  }

  @Operation(summary = "A month's tax and NIC per employee, as CSV")
  @GetMapping({"/api/tax/months/{month}/payslips.csv", "/tax/{month}/payslips.csv"})
  void payslipsCsv(@PathVariable YearMonth month, HttpServletResponse response) {
    tax.month(month);
    String[] header = {"employee_id", "name", "gross", "tax", "employee_nic", "employer_nic"};
    var csv = CsvDownload.forSpreadsheets(response, "tax-" + month + ".csv", header);
    Page.forEach(
        cursor -> tax.payslips(month, cursor),
        line ->
            csv.row(
                line.employeeId(),
                line.name(),
                line.gross(),
                line.tax(),
                line.employeeNic(),
                line.employerNic()));
    csv.finish();
  }
}
