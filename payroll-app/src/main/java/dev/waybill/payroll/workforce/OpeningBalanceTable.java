package dev.waybill.payroll.workforce;

import dev.waybill.payroll.common.IdRange;
import dev.waybill.payroll.rates.domain.TaxYear;
import dev.waybill.payroll.sql.BulkWriter;
import dev.waybill.payroll.workforce.domain.OpeningBalance;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@Repository
public class OpeningBalanceTable {
  private final JdbcClient jdbc;
  private final BulkWriter bulk;

  OpeningBalanceTable(JdbcClient jdbc, BulkWriter bulk) {
    this.jdbc = jdbc;
    this.bulk = bulk;
  }

  public Map<String, OpeningBalance> of(Collection<String> employeeIds) {
    return byEmployee(
        jdbc.sql(
                "select employee_id, pay_to_date, tax_to_date from payroll.opening_balance where"
                    + " employee_id = any (:ids)")
            .param("ids", employeeIds.toArray(String[]::new)));
  }

  /** Stores balances in place of any that their employees had. */
  public void store(Collection<OpeningBalance> balances, LocalDate asOf) {
    jdbc.sql("delete from payroll.opening_balance where employee_id = any (:ids)")
        .param("ids", balances.stream().map(OpeningBalance::employeeId).toArray(String[]::new))
        .update();
    bulk.copy(
        "payroll.opening_balance (employee_id, as_of, pay_to_date, tax_to_date)",
        balances,
        balance ->
            new Object[] {balance.employeeId(), asOf, balance.payToDate(), balance.taxToDate()});
  }

  /**
   * The balances of a month's tax year. One from before the first run belongs to that run's year.
   */
  public Map<String, OpeningBalance> forYearOf(
      YearMonth month, YearMonth firstRun, IdRange employees) {
    return byEmployee(
        jdbc.sql(
                """
                select employee_id, pay_to_date, tax_to_date from payroll.opening_balance
                where employee_id > ? and employee_id <= ? and greatest(as_of, ?) >= ?
                """)
            .params(
                employees.after(),
                employees.last(),
                firstRun.atDay(1),
                TaxYear.aprilOf(month).atDay(1)));
  }

  private static Map<String, OpeningBalance> byEmployee(JdbcClient.StatementSpec select) {
    return select
        .query((row, _) ->
            new OpeningBalance(row.getString(1), row.getBigDecimal(2), row.getBigDecimal(3)))
        .list()
        .stream()
        .collect(Collectors.toMap(OpeningBalance::employeeId, balance -> balance));
  }
}
