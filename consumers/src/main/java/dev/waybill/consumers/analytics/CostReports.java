package dev.waybill.consumers.analytics;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.waybill.consumers.support.Cursor;
import dev.waybill.consumers.support.Page;
import dev.waybill.consumers.support.Reports;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
class CostReports {
  private static final String DEPARTMENTS =
      "SELECT * FROM analytics.cost WHERE month = ? AND revision = ? ";

  enum Basis {
    PROVISIONAL,
    ISSUED
  }

  record Figures(int headcount, BigDecimal gross, BigDecimal employerNic) {

    @JsonProperty
    public BigDecimal cost() {
      return gross.add(employerNic);
    }
  }

  /** The revision is that of the provisional figures, and -1 for issued ones. */
  record MonthCost(YearMonth month, Basis basis, int revision, Figures figures) {

    public boolean provisional() {
      return basis == Basis.PROVISIONAL;
    }
  }

  record DepartmentCost(String department, Figures figures) {}

  private final Reports reports;

  CostReports(Reports reports) {
    this.reports = reports;
  }

  List<MonthCost> months() {
    return reports.list(MonthCost.class, "SELECT * FROM analytics.month_total ORDER BY month DESC");
  }

  MonthCost month(YearMonth month) {
    return reports.month(
        MonthCost.class, "SELECT * FROM analytics.month_total WHERE month = ?", month);
  }

  Page<DepartmentCost> departments(MonthCost month, Cursor cursor) {
    return reports.page(
        DepartmentCost.class,
        DepartmentCost::department,
        cursor,
        DEPARTMENTS + "AND department > ? ORDER BY department LIMIT ?",
        month.month(),
        month.revision());
  }

  List<DepartmentCost> costliest(MonthCost month, int limit) {
    return reports.list(
        DepartmentCost.class,
        DEPARTMENTS + "ORDER BY gross + employer_nic DESC, department LIMIT ?",
        month.month(),
        month.revision(),
        limit);
  }
}
