package dev.waybill.payroll.workforce;

import dev.waybill.payroll.common.NotFound;
import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.sql.BulkWriter;
import dev.waybill.payroll.sql.Search;
import dev.waybill.payroll.workforce.domain.EmployeeIds;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.Terms;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@Repository
public class TermsTable implements Projection<Terms> {
  private static final String COLUMNS =
      """
      employee_id, effective_from, version, name, department, annual_salary, weekly_hours, tax_code,
      month1_basis, ni_category, start_date, leave_date, email, sort_code, account_number
      """;

  private final JdbcClient jdbc;
  private final BulkWriter bulk;

  TermsTable(JdbcClient jdbc, BulkWriter bulk) {
    this.jdbc = jdbc;
    this.bulk = bulk;
  }

  public int countEmployees() {
    return jdbc.sql("select count(distinct employee_id) from payroll.terms")
        .query(Integer.class)
        .single();
  }

  /**
   * The next employees in id order, as many as {@code rows} rows reach, each with all their terms.
   */
  public List<Employment> after(String employeeId, int rows) {
    return employments(
        jdbc.sql(
                "select "
                    + COLUMNS
                    + """
                    from payroll.terms
                    where employee_id > :after and employee_id <= (
                      select max(employee_id)
                      from (select employee_id from payroll.terms where employee_id > :after order by 1 limit :rows) chunk)
                    order by employee_id, effective_from
                    """)
            .param("after", employeeId)
            .param("rows", rows)
            .query(TermsTable::read)
            .list());
  }

  public List<Employment> find(Stream<String> employeeIds) {
    // The inner ORDER BY keeps this an index lookup per id, whatever the statistics say.
    return employments(
        jdbc.sql(
                "select terms.* from unnest(:ids) id, lateral (select "
                    + COLUMNS
                    + " from payroll.terms where employee_id = id order by effective_from) terms")
            .param("ids", employeeIds.distinct().toArray(String[]::new))
            .query(TermsTable::read)
            .list());
  }

  /** Those of the ids that are unknown, but are a known number with more or fewer leading zeros. */
  public Set<String> lookalikes(Stream<String> employeeIds) {
    return jdbc.sql(
            """
            select id from unnest(:ids) id,
              lateral ((select from payroll.terms where employee_id like '0%' and ltrim(employee_id, '0') = ltrim(id, '0') limit 1)
                       union all (select from payroll.terms where id like '0%' and employee_id = ltrim(id, '0') limit 1)) alike
            where not exists (select from payroll.terms where employee_id = id offset 0)
            """)
        .param("ids", employeeIds.filter(EmployeeIds::isNumber).toArray(String[]::new))
        .query((row, _) -> row.getString(1))
        .set();
  }

  public Employment get(String employeeId) {
    return find(Stream.of(employeeId)).stream()
        .findFirst()
        .orElseThrow(() -> new NotFound("No employee has the id " + employeeId + "."));
  }

  /** The latest terms of each employee whose id or name holds every word. */
  public Page<Terms> search(String words, Page.Request page) {
    List<String> ids =
        jdbc.sql(
                "select distinct employee_id from payroll.terms where employee_id > :after and "
                    + Search.MATCHES
                    + " order by 1 limit :rows")
            .param("after", page.afterText())
            .params(Search.parameters(words))
            .param("rows", page.rowsToFetch())
            .query((row, _) -> row.getString(1))
            .list();
    return page.of(find(ids.stream()).stream().map(Employment::latest).toList(), Terms::employeeId);
  }

  @Override
  public List<Terms> relatedTo(Collection<Terms> inputs) {
    return find(inputs.stream().map(Terms::employeeId)).stream()
        .flatMap(employment -> employment.history().stream())
        .toList();
  }

  @Override
  public void store(Collection<Terms> inputs, Collection<Terms> replaced) {
    bulk.batch(
        "delete from payroll.terms where employee_id = ? and effective_from = ?",
        replaced,
        terms -> new Object[] {terms.employeeId(), terms.effectiveFrom()});
    bulk.copy(
        "payroll.terms (" + COLUMNS + ")",
        inputs,
        terms ->
            new @Nullable Object[] {
              terms.employeeId(),
              terms.effectiveFrom(),
              terms.version(),
              terms.name(),
              terms.department(),
              terms.annualSalary(),
              terms.weeklyHours(),
              terms.taxCode(),
              terms.month1Basis(),
              terms.niCategory(),
              terms.startDate(),
              terms.leaveDate(),
              terms.email(),
              terms.sortCode(),
              terms.accountNumber()
            });
  }

  private static List<Employment> employments(List<Terms> rows) {
    return rows.stream()
        .collect(Collectors.groupingBy(Terms::employeeId, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(Employment::new)
        .toList();
  }

  private static Terms read(ResultSet row, int number) throws SQLException {
    return new Terms(
        row.getString(1),
        row.getObject(2, LocalDate.class),
        row.getLong(3),
        row.getString(4),
        row.getString(5),
        row.getBigDecimal(6),
        row.getBigDecimal(7),
        row.getString(8),
        row.getBoolean(9),
        row.getString(10),
        row.getObject(11, LocalDate.class),
        row.getObject(12, LocalDate.class),
        row.getString(13),
        row.getString(14),
        row.getString(15));
  }
}
