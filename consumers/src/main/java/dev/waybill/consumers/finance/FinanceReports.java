package dev.waybill.consumers.finance;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.waybill.consumers.support.Cursor;
import dev.waybill.consumers.support.Page;
import dev.waybill.consumers.support.Reports;
import dev.waybill.payroll.events.Amounts;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class FinanceReports {
  /** How what has been booked compares with the count and totals of {@code PayrollClosed}. */
  enum Status {
    OPEN,
    AWAITING_PAYSLIPS,
    MISMATCH,
    COMPLETE
  }

  record FinanceMonth(
      YearMonth month,
      Status status,
      int payslips,
      @Nullable Integer closedPayslips,
      Amounts totals) {

    @JsonProperty
    public Journal journal() {
      return Journal.of(totals);
    }
  }

  record DepartmentJournal(String department, int payslips, Amounts totals) {

    @JsonProperty
    public Journal journal() {
      return Journal.of(totals);
    }
  }

  private final Reports reports;

  FinanceReports(Reports reports) {
    this.reports = reports;
  }

  List<FinanceMonth> months() {
    return reports.list(
        FinanceMonth.class, "SELECT * FROM finance.month_total ORDER BY month DESC");
  }

  FinanceMonth month(YearMonth month) {
    return reports.month(
        FinanceMonth.class, "SELECT * FROM finance.month_total WHERE month = ?", month);
  }

  Page<DepartmentJournal> departments(YearMonth month, Cursor cursor) {
    return reports.page(
        DepartmentJournal.class,
        DepartmentJournal::department,
        cursor,
        """
        SELECT * FROM finance.department_total
        WHERE month = ? AND department > ? ORDER BY department LIMIT ?
        """,
        month);
  }
}
