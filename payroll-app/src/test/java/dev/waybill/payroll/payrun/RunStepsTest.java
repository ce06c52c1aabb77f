package dev.waybill.payroll.payrun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipCalculated;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollCalculated;
import dev.waybill.payroll.events.PayrollClosed;
import dev.waybill.payroll.events.PayrollFrozen;
import dev.waybill.payroll.events.PayrollUnfrozen;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.payrun.domain.RunState;
import dev.waybill.payroll.payrun.domain.RunStatus;
import java.math.BigDecimal;
import java.net.http.HttpRequest;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class RunStepsTest {
  private static final String APRIL = "2026-04";
  private static final String RUN = "/api/runs/" + APRIL;
  private final Payroll payroll = Payroll.empty();

  @Test
  void aMonthIsPaidInBundlesAndLeavesATrail() {
    payroll.importRoster(Payroll.roster(1200));

    RunStatus run = payroll.pay(APRIL);

    assertThat(run.totals().net()).isEqualTo("2944368.00");
    assertThat(payroll.published(PaySlipCalculated.class)).hasSize(1200);
    assertThat(
            payroll.published(PaySlipIssued.class).stream()
                .map(PaySlipIssued::amounts)
                .reduce(Amounts.ZERO, Amounts::plus))
        .isEqualTo(run.totals());
    assertThat(payroll.published(PayrollClosed.class))
        .containsExactly(new PayrollClosed(run.month(), 1200, run.totals()));
    assertThat(
            payroll
                .bean(JdbcClient.class)
                .sql("select count(*) from waybill.outbox")
                .query(Integer.class)
                .single())
        .isLessThan(50);
    assertThat(
            payroll
                .get("/api/audit?month=" + APRIL)
                .json()
                .get("items")
                .valueStream()
                .map(item -> item.get("by").asString() + ": " + item.get("action").asString()))
        .containsExactly(
            "approver: Closed the month",
            "preparer: Issued the payslips",
            "approver: Approved and froze revision 1",
            "preparer: Calculated revision 1");
  }

  @Test
  void backgroundEventsCarryTheRunsIdAndTheRequestsTrace() {
    String trace = "0af7651916cd43dd8448eb211c80319c";
    payroll.importRoster(Payroll.roster(1));

    Payroll.send(
            payroll
                .request("preparer", RUN + "/calculate")
                .header("traceparent", "00-" + trace + "-b7ad6b7169203331-01")
                .POST(HttpRequest.BodyPublishers.noBody()))
        .json();
    payroll.awaitState(APRIL, RunState.CALCULATED);

    assertThat(
            payroll
                .bean(JdbcClient.class)
                .sql("select headers::text from waybill.event")
                .query(String.class)
                .list())
        .hasSize(2)
        .allSatisfy(headers -> assertThat(headers).contains("pay-run-2026-04", trace));
  }

  @Test
  void aSecondRunOfAMonthIsRefusedAndRepeatedStepsChangeNothing() {
    payroll.importRoster(Payroll.roster(2));
    payroll.pay(APRIL);

    assertThat(payroll.post("preparer", RUN + "/calculate").problem(409)).contains("is closed");
    payroll.freeze(APRIL).json();
    payroll.post("preparer", RUN + "/issue").json();
    payroll.post("preparer", RUN + "/close").json();

    assertThat(payroll.published(PaySlipIssued.class)).hasSize(2);
    assertThat(payroll.published(PayrollFrozen.class)).hasSize(1);
    assertThat(payroll.published(PayrollClosed.class)).hasSize(1);
  }

  @Test
  void monthsNeedRatesAndEmployeesAndFollowEachOther() {
    assertThat(payroll.post("preparer", RUN + "/calculate").problem(409)).contains("no employees");
    payroll.importRoster(Payroll.roster(1));
    assertThat(payroll.post("preparer", "/api/runs/2031-04/calculate").problem(409))
        .contains("no rates");
    payroll.calculate(APRIL);
    assertThat(payroll.post("preparer", "/api/runs/2026-05/calculate").problem(409))
        .contains("once 2026-04 has closed");
    payroll.pay(APRIL);
    assertThat(payroll.post("preparer", "/api/runs/2026-06/calculate").problem(409))
        .contains("The next month is 2026-05");
    assertThat(payroll.post("preparer", "/api/runs/2026-03/calculate").problem(409))
        .contains("The next month is 2026-05");
  }

  @Test
  void aWrongFirstMonthCanBeDiscarded() {
    payroll.importRoster(Payroll.roster(1));
    payroll.calculate("2026-05");

    assertThat(payroll.post("preparer", "/api/runs/2026-05/discard").status()).isEqualTo(204);
    payroll.get("/api/runs/2026-05").problem(404);
    assertThat(payroll.published(PayrollCalculated.class))
        .last()
        .isEqualTo(new PayrollCalculated(YearMonth.of(2026, 5), 2, 0, Amounts.ZERO));

    payroll.pay(APRIL);
    assertThat(payroll.calculate("2026-05").revision()).isEqualTo(3);
  }

  @Test
  void freezingNeedsASecondPersonAndTheLatestRevision() {
    payroll.importRoster(Payroll.roster(1));
    payroll.calculate(APRIL);
    payroll.post("both", RUN + "/calculate").json();
    assertThat(payroll.awaitState(APRIL, RunState.CALCULATED).payslips()).isEqualTo(1);

    assertThat(payroll.post("both", RUN + "/freeze?revision=2").problem(409))
        .contains("second person");
    assertThat(payroll.post("approver", RUN + "/freeze?revision=1").problem(409))
        .contains("revision 2, not 1");
    assertThat(payroll.post("approver", RUN + "/issue").problem(409))
        .contains("needs a run that is frozen");
    assertThat(payroll.post("approver", RUN + "/close").problem(409))
        .contains("needs a run that is issued");
  }

  @Test
  void onlyAChangeToThisMonthsPayBlocksTheFreeze() {
    payroll.importRoster(Payroll.roster(1));
    payroll.calculate(APRIL);
    claim("next month", "2026-05-01", Approval.APPROVED);
    claim("not approved", "2026-04-10", Approval.PENDING);
    assertThat(payroll.run(APRIL).stale()).isFalse();

    claim("this month", "2026-04-30", Approval.APPROVED);

    assertThat(payroll.freeze(APRIL).problem(409)).contains("have changed");
    assertThat(payroll.pay(APRIL).totals().expenses()).isEqualTo("10.00");
  }

  @Test
  void anEmployeeWhoCannotBeCalculatedIsListedAndBlocksTheFreeze() {
    payroll.importRoster(
        """
        employee_id,name,annual_salary,tax_code,ni_category
        E1,One,1,D3,
        E2,Two,1,,Q
        E3,Three,1,,
        """);
    payroll.calculate(APRIL);

    assertThat(payroll.get(RUN + "/problems").text())
        .contains("tax code D3", "no NI category Q")
        .doesNotContain("E3");
    assertThat(payroll.freeze(APRIL).problem(409)).contains("the 2 listed");

    payroll.importRoster(
        "employee_id,name,annual_salary,tax_code,ni_category\nE1,One,1,,\nE2,Two,1,,\n");
    assertThat(payroll.pay(APRIL).payslips()).isEqualTo(3);
  }

  @Test
  void unfreezingNeedsAReasonAndNothingIssued() {
    payroll.importRoster(Payroll.roster(1));
    payroll.calculate(APRIL);
    payroll.freeze(APRIL).json();
    assertThat(payroll.post("preparer", RUN + "/calculate").problem(409))
        .contains("Unfreeze it first");
    assertThat(payroll.post("approver", RUN + "/unfreeze?reason=%20").problem(422))
        .isEqualTo("reason is required");

    payroll.post("approver", RUN + "/unfreeze?reason=Query").json();
    payroll.freeze(APRIL).json();
    payroll.issueAndClose(APRIL);

    assertThat(payroll.published(PayrollFrozen.class))
        .map(PayrollFrozen::step)
        .containsExactly(1, 3);
    assertThat(payroll.published(PayrollUnfrozen.class))
        .map(PayrollUnfrozen::step)
        .containsExactly(2);
    assertThat(payroll.post("approver", RUN + "/unfreeze?reason=Late").problem(409))
        .contains("cannot be unfrozen");
  }

  @Test
  void issuedPayslipsCannotChangeAndOneTooManyStopsTheClose() {
    payroll.importRoster(Payroll.roster(1));
    payroll.calculate(APRIL);
    payroll.freeze(APRIL).json();
    payroll.post("preparer", RUN + "/issue").json();
    payroll.awaitState(APRIL, RunState.ISSUED);

    assertThatThrownBy(() -> payroll.sql("update payroll.payslip set net = 1"))
        .hasMessageContaining("never change");
    assertThatThrownBy(() -> payroll.sql("delete from payroll.payslip"))
        .hasMessageContaining("never change");
    payroll.sql(
        "insert into payroll.payslip select (json_populate_record(p, '{\"employee_id\": \"X\"}')).*"
            + " from payroll.payslip p");

    assertThat(payroll.post("approver", RUN + "/close").problem(409)).contains("do not add up");
    assertThat(payroll.get(RUN + "/bank.csv").status()).isEqualTo(500);
  }

  @Test
  void aDatabaseErrorQuotesNoPay() {
    payroll.importRoster(Payroll.roster(1));
    payroll.sql("alter table payroll.payslip add constraint never check (gross < 0)");
    try {
      payroll.post("preparer", RUN + "/calculate").json();
      assertThat(await().until(() -> payroll.run(APRIL).failure(), Objects::nonNull))
          .contains("never")
          .doesNotContain("3000", "Person");
    } finally {
      payroll.sql("alter table payroll.payslip drop constraint never");
    }
    assertThat(payroll.awaitState(APRIL, RunState.CALCULATED).failure()).isNull();
  }

  private void claim(String id, String date, Approval status) {
    payroll
        .enter(
            "expenses",
            new ExpenseClaimed("E1", id, 1, status, LocalDate.parse(date), BigDecimal.TEN))
        .json();
  }
}
