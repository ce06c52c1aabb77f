package dev.waybill.payroll.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.payrun.PayRuns;
import dev.waybill.payroll.payrun.domain.RunState;
import dev.waybill.payroll.payrun.domain.RunStatus;
import dev.waybill.payroll.payslip.PayslipPdf;
import dev.waybill.payroll.payslip.PayslipReports;
import dev.waybill.payroll.payslip.PayslipSheet;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.web.CsvDownload;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.time.YearMonth;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A run's files, for the API and for the pages' links. Each is read from one snapshot. */
@Tag(name = "Files")
@RestController
@RequestMapping({"/api/runs/{month}", "/runs/{month}"})
@Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
class RunFiles {
  private final PayRuns runs;
  private final PayslipReports reports;

  RunFiles(PayRuns runs, PayslipReports reports) {
    this.runs = runs;
    this.reports = reports;
  }

  @Operation(summary = "One payslip as a PDF, marked as a draft until the run is issued")
  @GetMapping("/payslip.pdf")
  ResponseEntity<byte[]> pdf(@PathVariable YearMonth month, @RequestParam String employeeId) {
    boolean issued = runs.calculated(month).state().reached(RunState.ISSUING);
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_PDF)
        .header(
            HttpHeaders.CONTENT_DISPOSITION,
            ContentDisposition.attachment()
                .filename("payslip-" + month + "-" + employeeId + ".pdf", UTF_8)
                .build()
                .toString())
        .body(PayslipPdf.of(PayslipSheet.of(reports.get(month, employeeId), issued)));
  }

  @Operation(summary = "Each payslip's main amounts, as CSV")
  @GetMapping("/payslips.csv")
  void payslips(@PathVariable YearMonth month, HttpServletResponse response) {
    runs.calculated(month);
    CsvDownload csv =
        CsvDownload.forPrograms(
            response,
            "payslips-" + month + ".csv",
            "employee_id",
            "gross",
            "tax",
            "employee_nic",
            "employer_nic",
            "net");
    reports.forEachWithoutLines(
        month,
        payslip -> {
          Amounts amounts = payslip.amounts();
          csv.row(
              payslip.payee().employeeId(),
              amounts.gross(),
              amounts.tax(),
              amounts.employeeNic(),
              amounts.employerNic(),
              amounts.net());
        });
    csv.finish();
  }

  @Operation(summary = "The payroll register, as CSV")
  @GetMapping("/register.csv")
  void register(@PathVariable YearMonth month, HttpServletResponse response) {
    RunStatus run = runs.calculated(month);
    CsvDownload csv =
        CsvDownload.forSpreadsheets(
            response,
            "register-" + month + "-revision-" + run.revision() + ".csv",
            "employee_id",
            "name",
            "department",
            "tax_code",
            "ni_category",
            "gross",
            "tax",
            "employee_nic",
            "employer_nic",
            "expenses",
            "recovered",
            "net",
            "pay_to_date",
            "tax_to_date",
            "owed");
    reports.forEachWithoutLines(
        month,
        payslip -> {
          Payslip.Payee payee = payslip.payee();
          Amounts amounts = payslip.amounts();
          Payslip.Balance balance = payslip.balance();
          csv.row(
              payee.employeeId(),
              payee.name(),
              payee.department(),
              payee.taxCode(),
              payee.niCategory(),
              amounts.gross(),
              amounts.tax(),
              amounts.employeeNic(),
              amounts.employerNic(),
              amounts.expenses(),
              amounts.recovered(),
              amounts.net(),
              balance.payToDate(),
              balance.taxToDate(),
              balance.owed());
        });
    csv.finish();
  }

  @Operation(summary = "The bank payments of an issued run, as CSV that ends in a control total")
  @GetMapping("/bank.csv")
  void bank(@PathVariable YearMonth month, HttpServletResponse response) {
    RunStatus run = runs.get(month);
    if (!run.state().reached(RunState.ISSUED)) {
      throw new Refusal("The bank file of " + month + " exists once its payslips are issued.");
    }
    BankFile file = new BankFile(response, month);
    reports.forEachWithoutLines(month, file::pay);
    file.finish(run.totals().net());
  }
}
