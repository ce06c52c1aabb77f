package dev.waybill.payroll.payrun;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.sql.BulkWriter;
import java.time.YearMonth;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The employees whom a month's latest revision could not calculate. */
@Repository
public class ProblemTable {
  public record Problem(String employeeId, String name, String reason) {}

  private final JdbcClient jdbc;
  private final BulkWriter bulk;

  ProblemTable(JdbcClient jdbc, BulkWriter bulk) {
    this.jdbc = jdbc;
    this.bulk = bulk;
  }

  public Page<Problem> list(YearMonth month, Page.Request page) {
    return page.of(
        jdbc.sql(
                "select employee_id, name, reason from payroll.problem where month = ? and"
                    + " employee_id > ? order by 1 limit ?")
            .params(month.atDay(1), page.afterText(), page.rowsToFetch())
            .query((row, n) -> new Problem(row.getString(1), row.getString(2), row.getString(3)))
            .list(),
        Problem::employeeId);
  }

  void add(YearMonth month, List<Problem> problems) {
    bulk.copy(
        "payroll.problem (month, employee_id, name, reason)",
        problems,
        problem ->
            new Object[] {month.atDay(1), problem.employeeId(), problem.name(), problem.reason()});
  }

  void delete(YearMonth month) {
    jdbc.sql("delete from payroll.problem where month = ?").param(month.atDay(1)).update();
  }
}
