package dev.waybill.payroll.payslip;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.payslip.domain.DepartmentTotal;
import dev.waybill.payroll.payslip.domain.PayChange;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.payslip.domain.Problem;
import dev.waybill.payroll.sql.BulkWriter;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * What an approver reads about a month's latest revision. It is written along with the payslips, so
 * that no page has to go through them all.
 */
@Repository
public class RunReview {
  private static final String DEPARTMENT =
      "department, payslips, without_account, " + PayslipRows.AMOUNTS;
  private static final String CHANGE =
      "employee_id, name, department, previous_net, net, change, bank_changed";

  private final JdbcClient jdbc;
  private final BulkWriter bulk;

  RunReview(JdbcClient jdbc, BulkWriter bulk) {
    this.jdbc = jdbc;
    this.bulk = bulk;
  }

  public void add(
      YearMonth month, List<Payslip> payslips, List<PayChange> changes, List<Problem> problems) {
    LocalDate day = month.atDay(1);
    bulk.copy(
        "payroll.department_subtotal (month, " + DEPARTMENT + ")",
        DepartmentTotal.of(payslips),
        each -> {
          Amounts sum = each.totals();
          return new Object[] {
            day,
            each.name(),
            each.payslips(),
            each.withoutAccount(),
            sum.gross(),
            sum.tax(),
            sum.employeeNic(),
            sum.employerNic(),
            sum.expenses(),
            sum.recovered(),
            sum.net()
          };
        });
    bulk.copy(
        "payroll.pay_change (month, " + CHANGE + ")",
        changes,
        each ->
            new @Nullable Object[] {
              day,
              each.employeeId(),
              each.name(),
              each.department(),
              each.previousNet(),
              each.net(),
              each.change(),
              each.bankChanged()
            });
    bulk.copy(
        "payroll.problem (month, employee_id, name, reason)",
        problems,
        each -> new Object[] {day, each.employeeId(), each.name(), each.reason()});
  }

  public void delete(YearMonth month) {
    for (String table : List.of("department_subtotal", "pay_change", "problem")) {
      jdbc.sql("delete from payroll." + table + " where month = ?").param(month.atDay(1)).update();
    }
  }

  public Page<DepartmentTotal> departments(YearMonth month, Page.Request page) {
    return page.of(
        jdbc.sql(
                "select department, sum(payslips), sum(without_account), "
                    + PayslipRows.SUMS
                    + " from payroll.department_subtotal where month = ? and department > ? group"
                    + " by 1 order by 1 limit ?")
            .params(month.atDay(1), page.afterText(), page.rowsToFetch())
            .query((row, _) ->
                new DepartmentTotal(
                    row.getString(1), row.getInt(2), row.getInt(3), PayslipRows.amounts(row, 4)))
            .list(),
        DepartmentTotal::name);
  }

  public int withoutAccount(YearMonth month) {
    return jdbc.sql(
            "select coalesce(sum(without_account), 0) from payroll.department_subtotal where month"
                + " = ?")
        .param(month.atDay(1))
        .query(Integer.class)
        .single();
  }

  /** Changed bank accounts first, then the largest changes. */
  public Page<PayChange> changes(YearMonth month, Page.Request page) {
    return page.counted(
        jdbc.sql(
                "select "
                    + CHANGE
                    + " from payroll.pay_change where month = ? order by bank_changed desc,"
                    + " abs(change) desc, employee_id offset ? limit ?")
            .params(month.atDay(1), page.afterNumber(0), page.rowsToFetch())
            .query((row, _) ->
                new PayChange(
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    row.getBigDecimal(4),
                    row.getBigDecimal(5),
                    row.getBigDecimal(6),
                    row.getBoolean(7)))
            .list());
  }

  public Page<Problem> problems(YearMonth month, Page.Request page) {
    return page.of(
        jdbc.sql(
                "select employee_id, name, reason from payroll.problem where month = ? and"
                    + " employee_id > ? order by 1 limit ?")
            .params(month.atDay(1), page.afterText(), page.rowsToFetch())
            .query((row, _) -> new Problem(row.getString(1), row.getString(2), row.getString(3)))
            .list(),
        Problem::employeeId);
  }
}
