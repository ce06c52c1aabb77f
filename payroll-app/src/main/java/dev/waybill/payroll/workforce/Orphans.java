package dev.waybill.payroll.workforce;

import static dev.waybill.payroll.workforce.PayInputTable.SELECT;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.PayInput;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Approved inputs that no run will pay as things stand. */
@Repository
public class Orphans {
  private static final String BEFORE_TERMS_OR_RUNS =
      SELECT
          + """
          where status = 'APPROVED' and quantity > 0 and not exists (
            select from payroll.terms
            where employee_id = input.employee_id
              and input.to_date >= greatest(effective_from, (select min(month) from payroll.pay_run where state <> 'DISCARDED')))
          """;
  private static final String ALL =
      BEFORE_TERMS_OR_RUNS
          + "union "
          + SELECT
          + "where kind = 'OVERTIME' and (employee_id, input_id) in (select * from"
          + " unnest(:employees, :ids))";

  private final JdbcClient jdbc;
  private final TermsTable terms;

  Orphans(JdbcClient jdbc, TermsTable terms) {
    this.jdbc = jdbc;
    this.terms = terms;
  }

  public Page<PayInput> list(Page.Request page) {
    return page.counted(
        overAll(ALL + " order by employee_id, kind, input_id offset :skip limit :rows")
            .param("skip", page.afterNumber(0))
            .param("rows", page.rowsToFetch())
            .query(PayInputTable::read)
            .list());
  }

  public long count() {
    return overAll("select count(*) from (" + ALL + ") orphan").query(Long.class).single();
  }

  public boolean includes(PayInput input) {
    return !outsideEmployment(List.of(input)).isEmpty()
        || jdbc.sql(
                "select exists ("
                    + BEFORE_TERMS_OR_RUNS
                    + "and employee_id = ? and kind = ? and input_id = ?)")
            .params(input.employeeId(), input.kind().name(), input.inputId())
            .query(Boolean.class)
            .single();
  }

  /** SQL finds the little overtime that any terms' dates put in doubt, and the rules decide. */
  private JdbcClient.StatementSpec overAll(String sql) {
    List<PayInput> unpaid =
        outsideEmployment(
            jdbc.sql(
                    SELECT
                        + """
                        where kind = 'OVERTIME' and status = 'APPROVED' and exists (
                          select from payroll.terms
                          where employee_id = input.employee_id and (from_date < start_date or from_date > leave_date))
                        """)
                .query(PayInputTable::read)
                .list());
    return jdbc.sql(sql)
        .param("employees", unpaid.stream().map(PayInput::employeeId).toArray(String[]::new))
        .param("ids", unpaid.stream().map(PayInput::inputId).toArray(String[]::new));
  }

  private List<PayInput> outsideEmployment(List<PayInput> inputs) {
    Map<String, Employment> employments =
        terms.find(inputs.stream().map(PayInput::employeeId)).stream()
            .collect(Collectors.toMap(Employment::employeeId, each -> each));
    return inputs.stream()
        .filter(input -> input.kind() == InputKind.OVERTIME && input.affectsPay())
        .filter(
            input -> {
              Employment employment = employments.get(input.employeeId());
              return employment == null || employment.employedOn(input.from()).isEmpty();
            })
        .toList();
  }
}
