package dev.waybill.payroll.workforce;

import dev.waybill.payroll.common.IdRange;
import dev.waybill.payroll.common.NotFound;
import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.sql.BulkWriter;
import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.PayInput;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@Repository
public class PayInputTable implements Projection<PayInput> {
  private static final String COLUMNS =
      "employee_id, kind, input_id, version, status, from_date, to_date, quantity, multiplier,"
          + " paid";
  static final String SELECT = "select " + COLUMNS + " from payroll.pay_input input ";

  private final JdbcClient jdbc;
  private final BulkWriter bulk;

  PayInputTable(JdbcClient jdbc, BulkWriter bulk) {
    this.jdbc = jdbc;
    this.bulk = bulk;
  }

  /**
   * By employee, the approved inputs that touch a month, and for those who are being corrected also
   * the ones since their given month.
   */
  public Map<String, List<PayInput>> approved(
      IdRange employees, YearMonth month, Map<String, YearMonth> correctFrom) {
    return jdbc
        .sql(
            SELECT
                + """
                where employee_id > :after and employee_id <= :last
                  and status = 'APPROVED' and to_date >= :first and from_date <= :end
                union all
                """
                + SELECT
                + """
                join unnest(:ids, cast(:since as date[])) corrected (id, since) on employee_id = id
                where employee_id > :after and employee_id <= :last
                  and status = 'APPROVED' and to_date >= since and to_date < :first
                order by from_date, input_id
                """)
        .param("after", employees.after())
        .param("last", employees.last())
        .param("first", month.atDay(1))
        .param("end", month.atEndOfMonth())
        .param("ids", correctFrom.keySet().toArray(String[]::new))
        .param(
            "since",
            correctFrom.values().stream()
                .map(from -> from.atDay(1).toString())
                .toArray(String[]::new))
        .query(PayInputTable::read)
        .list()
        .stream()
        .collect(Collectors.groupingBy(PayInput::employeeId));
  }

  public Page<PayInput> of(String employeeId, Page.Request page) {
    return page.counted(
        jdbc.sql(
                SELECT
                    + "where employee_id = ? order by from_date desc, kind, input_id offset ? limit"
                    + " ?")
            .params(employeeId, page.afterNumber(0), page.rowsToFetch())
            .query(PayInputTable::read)
            .list());
  }

  public PayInput get(String employeeId, InputKind kind, String inputId) {
    return jdbc.sql(SELECT + "where employee_id = ? and kind = ? and input_id = ?")
        .params(employeeId, kind.name(), inputId)
        .query(PayInputTable::read)
        .optional()
        .orElseThrow(() -> new NotFound("The employee has no such input."));
  }

  @Override
  public List<PayInput> relatedTo(Collection<PayInput> inputs) {
    // LIMIT keeps this an index lookup per key, whatever the statistics say.
    return jdbc.sql(
            "select found.* from unnest(:employees, :kinds, :ids) wanted (employee, kind, id),"
                + " lateral ("
                + SELECT
                + "where (employee_id, input.kind, input_id) = (employee, wanted.kind, id) limit 1)"
                + " found")
        .param("employees", inputs.stream().map(PayInput::employeeId).toArray(String[]::new))
        .param("kinds", inputs.stream().map(input -> input.kind().name()).toArray(String[]::new))
        .param("ids", inputs.stream().map(PayInput::inputId).toArray(String[]::new))
        .query(PayInputTable::read)
        .list();
  }

  @Override
  public void store(Collection<PayInput> inputs, Collection<PayInput> replaced) {
    bulk.batch(
        "delete from payroll.pay_input where employee_id = ? and kind = ? and input_id = ?",
        replaced,
        input -> new Object[] {input.employeeId(), input.kind().name(), input.inputId()});
    bulk.copy(
        "payroll.pay_input (" + COLUMNS + ")",
        inputs,
        input ->
            new Object[] {
              input.employeeId(),
              input.kind(),
              input.inputId(),
              input.version(),
              input.status(),
              input.from(),
              input.to(),
              input.quantity(),
              input.multiplier(),
              input.paid()
            });
  }

  static PayInput read(ResultSet row, int number) throws SQLException {
    return new PayInput(
        row.getString(1),
        InputKind.valueOf(row.getString(2)),
        row.getString(3),
        row.getLong(4),
        Approval.valueOf(row.getString(5)),
        row.getObject(6, LocalDate.class),
        row.getObject(7, LocalDate.class),
        row.getBigDecimal(8),
        row.getBigDecimal(9),
        row.getBoolean(10));
  }
}
