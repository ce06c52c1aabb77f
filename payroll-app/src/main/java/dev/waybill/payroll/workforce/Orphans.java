package dev.waybill.payroll.workforce;

import static dev.waybill.payroll.workforce.PayInputTable.SELECT;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.PayInput;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Approved inputs that no run will pay as things stand. */
@Repository
public class Orphans {
  private static final String PAYABLE = "where status = 'APPROVED' and quantity > 0 ";
  private static final String BEFORE_RUNS = "to_date < :firstRun";

  // OFFSET keeps this, and the next, a look-up per row whatever the statistics say.
  private static final String BEFORE_TERMS =
      """
      not exists (
        select from payroll.terms where employee_id = input.employee_id and effective_from <= input.to_date offset 0)
      """;

  private static final String DOUBTFUL =
      """
      select input.* from payroll.doubtful_input doubt, lateral (
        %s where (employee_id, kind, input_id) = (doubt.employee_id, doubt.kind, doubt.input_id) offset 0) input
      """
          .formatted(SELECT);

  private static final String ALL =
      """
      %1$s %2$s and %3$s
      union %4$s %2$s and (%5$s
        or input.kind = 'OVERTIME' and (input.employee_id, input.input_id) in (select * from unnest(:employees, :ids)))
      """
          .formatted(SELECT, PAYABLE, BEFORE_RUNS, DOUBTFUL, BEFORE_TERMS);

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
                """
                select exists (%s %s and (%s or %s) and (employee_id, kind, input_id) = (:employee, :kind, :id))
                """
                    .formatted(SELECT, PAYABLE, BEFORE_RUNS, BEFORE_TERMS))
            .param("firstRun", firstRun(), Types.DATE)
            .param("employee", input.employeeId())
            .param("kind", input.kind().name())
            .param("id", input.inputId())
            .query(Boolean.class)
            .single();
  }

  /** SQL finds the little overtime that any terms' dates put in doubt, and the rules decide. */
  private JdbcClient.StatementSpec overAll(String sql) {
    List<PayInput> unpaid =
        outsideEmployment(
            jdbc.sql(
                    DOUBTFUL
                        + """
                        where input.kind = 'OVERTIME' and status = 'APPROVED' and exists (
                          select from payroll.terms
                          where employee_id = input.employee_id and (from_date < start_date or from_date > leave_date) offset 0)
                        """)
                .query(PayInputTable::read)
                .list());
    return jdbc.sql(sql)
        .param("firstRun", firstRun(), Types.DATE)
        .param("employees", unpaid.stream().map(PayInput::employeeId).toArray(String[]::new))
        .param("ids", unpaid.stream().map(PayInput::inputId).toArray(String[]::new));
  }

  /** Asked apart, so that the planner can see how few inputs lie before it. */
  private @Nullable LocalDate firstRun() {
    return jdbc.sql("select min(month) from payroll.pay_run where state <> 'DISCARDED'")
        .query(LocalDate.class)
        .optional()
        .orElse(null);
  }

  private List<PayInput> outsideEmployment(List<PayInput> inputs) {
    Map<String, Employment> employments =
        terms.find(inputs.stream().map(PayInput::employeeId)).stream()
            .collect(Collectors.toMap(Employment::employeeId, each -> each));
    return inputs.stream()
        .filter(input -> input.kind() == InputKind.OVERTIME && input.affectsPay())
        .filter(input -> {
          Employment employment = employments.get(input.employeeId());
          return employment == null || employment.employedOn(input.from()).isEmpty();
        })
        .toList();
  }
}
