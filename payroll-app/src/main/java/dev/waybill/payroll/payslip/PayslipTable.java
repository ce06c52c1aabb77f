package dev.waybill.payroll.payslip;

import dev.waybill.payroll.common.IdRange;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.payslip.domain.LastPayslip;
import dev.waybill.payroll.payslip.domain.PayLine;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.sql.BulkWriter;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The reads and writes of a run's steps. */
@Repository
public class PayslipTable {
  public record Sum(int payslips, Amounts totals) {}

  private final JdbcClient jdbc;
  private final BulkWriter bulk;

  PayslipTable(JdbcClient jdbc, BulkWriter bulk) {
    this.jdbc = jdbc;
    this.bulk = bulk;
  }

  public void replace(YearMonth month, IdRange employees, List<Payslip> payslips) {
    jdbc.sql("delete from payroll.payslip where month = ? and employee_id > ? and employee_id <= ?")
        .params(month.atDay(1), employees.after(), employees.last())
        .update();
    bulk.copy("payroll.payslip (" + PayslipRows.COLUMNS + ")", payslips, PayslipRows::values);
  }

  public void delete(YearMonth month) {
    jdbc.sql("delete from payroll.payslip where month = ?").param(month.atDay(1)).update();
  }

  /**
   * Everyone's payslip of the month before, and for the wanted employees without one, their last.
   */
  public Map<String, LastPayslip> lastBefore(
      YearMonth month, YearMonth firstRun, IdRange range, Set<String> wanted) {
    Map<String, LastPayslip> found = new HashMap<>();
    List<String> missing = null;
    for (YearMonth earlier = month.minusMonths(1);
        !earlier.isBefore(firstRun);
        earlier = earlier.minusMonths(1)) {
      YearMonth paidIn = earlier;
      among(
              "employee_id, net, sort_code, account_number, " + PayslipRows.BALANCE,
              paidIn,
              range,
              missing)
          .query(
              (RowCallbackHandler)
                  row ->
                      found.put(
                          row.getString(1),
                          new LastPayslip(
                              paidIn,
                              row.getBigDecimal(2),
                              PayslipRows.balance(row, 5),
                              row.getString(3),
                              row.getString(4))));
      missing = wanted.stream().filter(id -> !found.containsKey(id)).toList();
      if (missing.isEmpty()) {
        break;
      }
    }
    return found;
  }

  /** One employee's payslips from a month until before another, oldest first. */
  public List<Payslip> of(String employeeId, YearMonth from, YearMonth until) {
    return jdbc.sql(
            """
            select payslip.* from payroll.pay_run run,
              lateral (select %s from payroll.payslip where month = run.month and employee_id = ? limit 1) payslip
            where run.month >= ? and run.month < ? order by run.month
            """
                .formatted(PayslipRows.COLUMNS))
        .params(employeeId, from.atDay(1), until.atDay(1))
        .query(PayslipRows::read)
        .list();
  }

  /** The lines that each employee was paid from their given month until before another. */
  public Map<String, List<PayLine>> linesPaid(
      IdRange range, Map<String, YearMonth> since, YearMonth until) {
    Map<String, List<PayLine>> paid = new HashMap<>();
    YearMonth first = since.values().stream().min(Comparator.naturalOrder()).orElse(until);
    for (YearMonth month = first; month.isBefore(until); month = month.plusMonths(1)) {
      YearMonth paidIn = month;
      List<String> ids =
          since.entrySet().stream()
              .filter(each -> !each.getValue().isAfter(paidIn))
              .map(Map.Entry::getKey)
              .toList();
      among("employee_id, lines", paidIn, range, ids)
          .query(
              (RowCallbackHandler)
                  row ->
                      paid.computeIfAbsent(row.getString(1), _ -> new ArrayList<>())
                          .addAll(PayslipRows.lines(row.getString(2))));
    }
    return paid;
  }

  /** Those of the employees who have a payslip in a month before the given day. */
  public Set<String> paidBefore(LocalDate day, List<String> employeeIds) {
    return jdbc.sql(
            """
            select id from unnest(:ids) id, lateral (
              select from payroll.pay_run run,
                lateral (select from payroll.payslip where month = run.month and employee_id = id limit 1) payslip
              where run.month < :day limit 1) paid
            """)
        .param("ids", employeeIds.toArray(String[]::new))
        .param("day", day)
        .query((row, _) -> row.getString(1))
        .set();
  }

  /**
   * For the rest of the transaction. With no statistics on a new roster or month, PostgreSQL would
   * scan and sort all the rest of it for every chunk.
   */
  public void walkIndexesInOrder() {
    jdbc.sql("set local enable_sort = off").update();
  }

  public List<PaySlipIssued> nextToIssue(YearMonth month, String after, int limit) {
    return jdbc.sql(
            "select employee_id, name, email, department, "
                + PayslipRows.AMOUNTS
                + " from payroll.payslip where month = ? and employee_id > ? order by employee_id"
                + " limit ?")
        .params(month.atDay(1), after, limit)
        .query((row, _) ->
            new PaySlipIssued(
                row.getString(1),
                month,
                row.getString(2),
                row.getString(3),
                row.getString(4),
                PayslipRows.amounts(row, 5)))
        .list();
  }

  public Sum sum(YearMonth month) {
    return jdbc.sql(
            "select count(*), " + PayslipRows.SUMS + " from payroll.payslip where month = ?")
        .param(month.atDay(1))
        .query((row, _) -> new Sum(row.getInt(1), PayslipRows.amounts(row, 2)))
        .single();
  }

  /** The payslips of a range of employees, or of only some in it. */
  private JdbcClient.StatementSpec among(
      String columns, YearMonth month, IdRange range, @Nullable List<String> only) {
    return jdbc.sql(
            "select "
                + columns
                + " from payroll.payslip where month = :month and employee_id > :after and"
                + " employee_id <= :last"
                + (only == null ? "" : " and employee_id = any (:ids)"))
        .param("month", month.atDay(1))
        .param("after", range.after())
        .param("last", range.last())
        .param("ids", only == null ? null : only.toArray(String[]::new));
  }
}
