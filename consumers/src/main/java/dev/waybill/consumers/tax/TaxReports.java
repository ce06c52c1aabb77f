package dev.waybill.consumers.tax;

import dev.waybill.consumers.support.Cursor;
import dev.waybill.consumers.support.Page;
import dev.waybill.consumers.support.Reports;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
class TaxReports {
  /** One employee's month. */
  record TaxLine(
      YearMonth month,
      String employeeId,
      String name,
      BigDecimal gross,
      BigDecimal tax,
      BigDecimal employeeNic,
      BigDecimal employerNic) {}

  /** A month with the sums of its tax year so far. Events carry no opening balances. */
  record TaxToDate(TaxLine payslip, BigDecimal grossToDate, BigDecimal taxToDate) {}

  private final Reports reports;

  TaxReports(Reports reports) {
    this.reports = reports;
  }

  List<TaxMonth> months() {
    return reports.list(TaxMonth.class, "SELECT * FROM tax.month_total ORDER BY month DESC");
  }

  TaxMonth month(YearMonth month) {
    return reports.month(TaxMonth.class, "SELECT * FROM tax.month_total WHERE month = ?", month);
  }

  Page<TaxLine> payslips(YearMonth month, Cursor cursor) {
    return reports.page(
        TaxLine.class,
        TaxLine::employeeId,
        cursor,
        "SELECT * FROM tax.payslip WHERE month = ? AND employee_id > ? ORDER BY employee_id LIMIT"
            + " ?",
        month);
  }

  List<TaxToDate> employee(String employeeId) {
    // Naming the months lets the primary key serve, which spares each insert a second index.
    return reports.list(
        TaxToDate.class,
        """
        SELECT *, sum(gross) OVER tax_year AS gross_to_date, sum(tax) OVER tax_year AS tax_to_date
        FROM tax.payslip
        WHERE month = ANY (ARRAY(SELECT month FROM tax.month_total)) AND employee_id = ?
        WINDOW tax_year AS (PARTITION BY extract(year FROM month - interval '3 months') ORDER BY month)
        ORDER BY month DESC
        """,
        employeeId);
  }
}
