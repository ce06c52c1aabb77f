package dev.waybill.payroll.payslip;

import dev.waybill.payroll.common.NotFound;
import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.sql.Search;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Payslips as people look at them. */
@Repository
public class PayslipReports {
  public record Department(String name, int payslips, int withoutAccount, Amounts totals) {}

  /**
   * An employee whose net pay or bank account is not as it was the month before.
   *
   * @param previousNet null if they were not paid then
   * @param net null if they are not paid now
   */
  public record Difference(
      String employeeId,
      String name,
      String department,
      @Nullable BigDecimal previousNet,
      @Nullable BigDecimal net,
      BigDecimal change,
      boolean bankChanged) {}

  private static final String SELECT = "select " + PayslipRows.COLUMNS + " from payroll.payslip ";

  private final JdbcClient jdbc;

  PayslipReports(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public Payslip get(YearMonth month, String employeeId) {
    return jdbc.sql(SELECT + "where month = ? and employee_id = ?")
        .params(month.atDay(1), employeeId)
        .query(PayslipRows::read)
        .optional()
        .orElseThrow(
            () -> new NotFound("Employee " + employeeId + " has no payslip for " + month + "."));
  }

  /** Newest first. */
  public List<Payslip> of(String employeeId) {
    return jdbc.sql(
            SELECT
                + "where month = any (array(select month from payroll.pay_run)) and employee_id = ?"
                + " order by month desc")
        .param(employeeId)
        .query(PayslipRows::read)
        .list();
  }

  public Page<Payslip> search(YearMonth month, String words, Page.Request page) {
    return page.of(
        jdbc.sql(
                SELECT
                    + "where month = :month and employee_id > :after and "
                    + Search.MATCHES
                    + " order by employee_id limit :rows")
            .param("month", month.atDay(1))
            .param("after", page.afterText())
            .param("words", Search.patterns(words))
            .param("rows", page.rowsToFetch())
            .query(PayslipRows::read)
            .list(),
        payslip -> payslip.payee().employeeId());
  }

  public List<Department> departments(YearMonth month) {
    return jdbc.sql(
            "select department collate \"C\", count(*), count(*) filter (where sort_code is null"
                + " and net > 0), "
                + PayslipRows.SUMS
                + " from payroll.payslip where month = ? group by 1 order by 1")
        .param(month.atDay(1))
        .query(
            (row, n) ->
                new Department(
                    row.getString(1), row.getInt(2), row.getInt(3), PayslipRows.amounts(row, 4)))
        .list();
  }

  /** Changed bank accounts first, then the largest changes. */
  public Page<Difference> differences(YearMonth month, Page.Request page) {
    return page.counted(
        jdbc.sql(
                """
                select *, coalesce(net, 0) - coalesce(previous_net, 0) change
                from (select employee_id, name, department, previous_net, net, bank_changed from payroll.payslip
                      where month = :month and (previous_net is distinct from net or bank_changed)
                      union all
                      select employee_id, name, department, net, null, false
                      from (select employee_id id from payroll.payslip where month = :previous
                            except select employee_id from payroll.payslip where month = :month) gone,
                           lateral (select * from payroll.payslip where month = :previous and employee_id = id limit 1) last
                     ) different
                order by bank_changed desc, abs(coalesce(net, 0) - coalesce(previous_net, 0)) desc, employee_id
                offset :skip limit :rows
                """)
            .param("month", month.atDay(1))
            .param("previous", month.minusMonths(1).atDay(1))
            .param("skip", page.afterNumber(0))
            .param("rows", page.rowsToFetch())
            .query(
                (row, n) ->
                    new Difference(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBigDecimal(4),
                        row.getBigDecimal(5),
                        row.getBigDecimal(7),
                        row.getBoolean(6)))
            .list());
  }

  /** Streams through a cursor, which needs the caller's transaction. */
  @Transactional(propagation = Propagation.MANDATORY)
  public void forEach(YearMonth month, Consumer<Payslip> action) {
    jdbc.sql(SELECT + "where month = ? order by employee_id")
        .withFetchSize(2000)
        .param(month.atDay(1))
        .query((RowCallbackHandler) row -> action.accept(PayslipRows.read(row, 0)));
  }
}
