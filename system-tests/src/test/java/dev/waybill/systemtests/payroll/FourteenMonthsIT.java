package dev.waybill.systemtests.payroll;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.JavaProcess;
import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.Wait;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The real payroll, relay and consumers across a tax year's end. Another history: -Dseed=N. */
class FourteenMonthsIT {
  private static final long SEED = Long.getLong("seed", 1);
  private static final YearMonth FIRST = YearMonth.of(2025, 9);
  private static final int MONTHS = 14;
  private static final int EMPLOYEES = 60;

  private final PayrollSystem system = new PayrollSystem("fourteen-months");
  private final Database database = system.database();
  private final Service payroll =
      system.start("payroll", JavaProcess.jar(PayrollSystem.PAYROLL).quickStart());
  private final Service consumers =
      system.start("consumers", JavaProcess.jar(PayrollSystem.CONSUMERS).quickStart());
  private final GrossModel model = new GrossModel(FIRST);
  private int sent;

  @AfterEach
  void stop() {
    system.close();
  }

  @Test
  void everyConsumerAgreesWithPayrollAndPayrollWithTheModel() {
    var inputs = new RandomInputs(SEED, FIRST, MONTHS, EMPLOYEES);
    payroll.awaitUp();
    consumers.awaitUp();

    for (int index = 0; index < MONTHS; index++) {
      YearMonth month = FIRST.plusMonths(index);
      runMonth(month, inputs.arrivingIn(index), index % 3 == 1);
      assertThat(grossIn(month))
          .as("gross for %s, seed %d", month, SEED)
          .isEqualTo(model.pay(month));
      if (index % 5 == 4) {
        // Payroll and all five consumers get every event so far once more, under the same ids.
        database.execute(
            """
            UPDATE waybill.consumer_offset SET next_offset = 0 WHERE (consumer, topic, partition) IN (
              SELECT consumer, topic, partition FROM waybill.consumer_offset ORDER BY 1, 2, 3 FOR UPDATE)
            """);
      }
    }
    system.awaitConsumers(MONTHS);

    assertConsumersAgree();
    assertThat(List.of("tax < 0", "gross < 0", "recovered > 0", "expenses > 0"))
        .as("hard cases that the history reaches")
        .allMatch(condition -> database.finds("SELECT FROM payroll.payslip WHERE " + condition));
    assertThat(database.texts("SELECT cause FROM waybill.held")).isEmpty();
    assertThat(payroll.get("/api/inputs/summary").get("rejected").asInt()).isZero();
  }

  /** If a month is revised, half of its inputs come only after it has been frozen once. */
  private void runMonth(YearMonth month, List<Object> inputs, boolean revised) {
    String run = "/api/runs/" + month;
    int early = revised ? inputs.size() / 2 : inputs.size();
    calculateAndFreeze(run, inputs.subList(0, early));
    if (revised) {
      payroll.post("approver", run + "/unfreeze?reason=late+inputs");
      calculateAndFreeze(run, inputs.subList(early, inputs.size()));
    }
    payroll.post("preparer", run + "/issue");
    awaitState(run, "ISSUED");
    payroll.post("preparer", run + "/close");
  }

  private void calculateAndFreeze(String run, List<Object> inputs) {
    system.publish(inputs);
    inputs.forEach(model::learn);
    sent += inputs.size();
    Wait.until(
        "the inputs", () -> payroll.get("/api/inputs/summary").get("received").asInt() == sent);
    payroll.post("preparer", run + "/calculate");
    int revision = awaitState(run, "CALCULATED").get("revision").asInt();
    payroll.post("approver", run + "/freeze?revision=" + revision);
  }

  private JsonNode awaitState(String run, String state) {
    Wait.until(run + " " + state, () -> payroll.get(run).get("state").asString().equals(state));
    return payroll.get(run);
  }

  private Map<String, BigDecimal> grossIn(YearMonth month) {
    return database
        .query(
            "SELECT employee_id, gross FROM payroll.payslip WHERE month = ? AND gross <> 0",
            row -> Map.entry(row.getString(1), row.getBigDecimal(2)),
            month.atDay(1))
        .stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey, Map.Entry::getValue, BigDecimal::add, TreeMap::new));
  }

  private void assertConsumersAgree() {
    String perEmployee = "month, employee_id, gross, tax, employee_nic, employer_nic";
    assertSame("SELECT %s FROM tax.payslip".formatted(perEmployee), perEmployee, "");
    assertSame(
        "SELECT month, payslips, gross, tax, employee_nic, employer_nic FROM tax.month_total",
        "month, count(*), sum(gross), sum(tax), sum(employee_nic), sum(employer_nic)",
        "GROUP BY month");
    assertSame(
        "SELECT * FROM finance.department_total",
        "month, department, count(*), sum(gross), sum(tax), sum(employee_nic), sum(employer_nic),"
            + " sum(expenses), sum(recovered), sum(net)",
        "GROUP BY month, department");
    assertSame(
        "SELECT month, status FROM finance.month_total", "month, 'COMPLETE'", "GROUP BY month");
    assertSame(
        """
        SELECT month, department, c.headcount, c.gross, c.employer_nic
        FROM analytics.month_total JOIN analytics.cost c USING (month, revision)
        """,
        "month, department, count(*), sum(gross), sum(employer_nic)",
        "GROUP BY month, department");
    assertSame("SELECT month, employee_id FROM notification.mail", "month, employee_id", "");
    assertThat(
            database.texts(
                "SELECT revision FROM attendance.month_lock WHERE locked ORDER BY month"))
        .isEqualTo(database.texts("SELECT revision FROM payroll.pay_run ORDER BY month"));
  }

  private void assertSame(String consumerRows, String payslipColumns, String grouping) {
    String payrollRows = "SELECT %s FROM payroll.payslip %s".formatted(payslipColumns, grouping);
    assertThat(rows(consumerRows))
        .as("%s, seed %d", consumerRows, SEED)
        .hasSizeGreaterThanOrEqualTo(MONTHS)
        .containsExactlyInAnyOrderElementsOf(rows(payrollRows));
  }

  private List<String> rows(String query) {
    return database.texts("SELECT r::text FROM (" + query + ") r");
  }
}
