package dev.waybill.payroll.payslip;

import dev.waybill.payroll.common.NotFound;
import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.sql.Search;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Payslips as people look at them. */
@Repository
public class PayslipReports {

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
            .params(Search.parameters(words))
            .param("rows", page.rowsToFetch())
            .query(PayslipRows::read)
            .list(),
        payslip -> payslip.payee().employeeId());
  }

  /** Streams through a cursor, which needs the caller's transaction. No export shows the lines. */
  @Transactional(propagation = Propagation.MANDATORY)
  public void forEachWithoutLines(YearMonth month, Consumer<Payslip> action) {
    jdbc.sql(SELECT.replace("lines", "null") + "where month = ? order by employee_id")
        .withFetchSize(2000)
        .param(month.atDay(1))
        .query((RowCallbackHandler) row -> action.accept(PayslipRows.readWith(List.of(), row)));
  }
}
