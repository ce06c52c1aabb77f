package dev.waybill.consumers.finance;

import dev.waybill.consumers.finance.FinanceReports.DepartmentJournal;
import dev.waybill.consumers.finance.FinanceReports.FinanceMonth;
import dev.waybill.consumers.finance.Journal.JournalLine;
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
@Tag(name = "Finance")
class FinanceApi {
  private final FinanceReports finance;

  FinanceApi(FinanceReports finance) {
    this.finance = finance;
  }

  @Operation(summary = "Each month's status and journal, newest first")
  @GetMapping("/api/finance/months")
  List<FinanceMonth> financeMonths() {
    return finance.months();
  }

  @Operation(summary = "One month's status and journal")
  @GetMapping("/api/finance/months/{month}")
  FinanceMonth financeMonth(@PathVariable YearMonth month) {
    return finance.month(month);
  }

  @Operation(summary = "A month's journal by department")
  @GetMapping("/api/finance/months/{month}/departments")
  Page<DepartmentJournal> journals(@PathVariable YearMonth month, @ParameterObject Cursor cursor) {
    finance.month(month);
    return finance.departments(month, cursor);
  }

  @Operation(summary = "A month's journal by department, as CSV")
  @GetMapping({"/api/finance/months/{month}/journal.csv", "/finance/{month}/journal.csv"})
  void journalCsv(@PathVariable YearMonth month, HttpServletResponse response) {
    boolean complete = finance.month(month).status() == FinanceReports.Status.COMPLETE;
    String name = "journal-" + month + (complete ? "" : "-incomplete") + ".csv";
    var csv =
        CsvDownload.forSpreadsheets(
            response, name, "date", "department", "account", "debit", "credit");
    Page.forEach(
        cursor -> finance.departments(month, cursor),
        entry -> {
          for (JournalLine line : entry.journal().lines()) {
            csv.row(
                month.atEndOfMonth(),
                entry.department(),
                line.account(),
                line.debit(),
                line.credit());
          }
        });
    csv.finish();
  }
}
