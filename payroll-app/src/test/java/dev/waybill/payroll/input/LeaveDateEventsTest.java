package dev.waybill.payroll.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.Payroll;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeaveDateEventsTest extends InputSender {
  private static final LocalDate LEFT = FIRST.plusDays(14);
  private static final LocalDate MAY = FIRST.plusMonths(1);

  @Test
  void termsThatOutlastALeaveDatePayNothingAndBlockTheFreezeUntilSettled() {
    send(employee(1, "36000"));
    send(employee("E1", 1, MAY, "43200", null));
    send(employee("E1", 1, LEFT, "36000", LEFT));
    settled();
    assertThat(payroll.pay("2026-04").totals().gross()).isEqualTo("1500.00");

    assertThat(payroll.calculate("2026-05").payslips()).isZero();
    assertThat(payroll.get("/api/runs/2026-05/problems").text())
        .contains("Left on 2026-04-15", "terms from 2026-05-01");
    payroll.freeze("2026-05").problem(409);

    send(employee("E1", 2, MAY, "43200", LEFT));
    settled();
    assertThat(payroll.pay("2026-05").payslips()).isZero();
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = "2026-12-31")
  void onlyANewerEventPutsOffALeaveDate(LocalDate laterLeaveDate) {
    LocalDate raise = FIRST.plusDays(10);
    send(employee("E1", 2, FIRST, "36000", LocalDate.of(2026, 5, 15)));
    send(employee("E1", 1, raise, "43200", laterLeaveDate));
    settled();
    payroll
        .upload(
            "?effectiveFrom=2026-04-20",
            "employee_id,name,annual_salary,department\nE1,Person,43200,Legal")
        .json();
    assertThat(payroll.pay("2026-04").totals().gross()).isEqualTo("3400.00");

    assertThat(payroll.calculate("2026-05").payslips()).isZero();
    assertThat(payroll.get("/api/runs/2026-05/problems").text())
        .contains("Left on 2026-05-15", "terms from 2026-04-11", "terms from 2026-04-01");
    payroll.freeze("2026-05").problem(409);

    send(employee("E1", 3, raise, "43200", laterLeaveDate));
    settled();
    assertThat(payroll.pay("2026-05").totals().gross()).isEqualTo("3600.00");
  }

  @Test
  void correctingEarlierTermsDoesNotBringBackALeaveDateThatWasPutOff() {
    send(employee("E1", 1, FIRST, "36000", null));
    send(employee("E1", 2, FIRST.plusDays(5), "36000", LocalDate.of(2026, 4, 20)));
    send(employee("E1", 3, FIRST.plusDays(10), "36000", LocalDate.of(2026, 8, 31)));
    send(employee("E1", 4, FIRST, "43200", null));
    settled();

    assertThat(payroll.pay("2026-04").totals().gross()).isEqualTo("3100.00");
  }

  @Test
  void anEventRunsOnThroughLaterImportsThatChangedSomethingElse() {
    payroll.importRoster(Payroll.roster(1));
    payroll
        .upload(
            "?effectiveFrom=2026-06-01",
            "employee_id,name,annual_salary,department\nE1,Person 1,36000,Legal")
        .json();

    send(employee("E1", 1, LocalDate.of(2026, 5, 1), "43200", LocalDate.of(2026, 6, 15)));
    settled();

    assertThat(payroll.calculate("2026-06").totals().gross()).isEqualTo("1800.00");
    assertThat(payroll.payslip("2026-06", "E1").payee().department()).isEqualTo("Legal");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-05-21", "2026-09-01"})
  void aDoubtfulLeaveDateBlocksTheFreezeEvenIfASecondEmploymentFollows(String restart) {
    leaveAndRestartOn(restart);
    payroll.pay("2026-04");
    payroll.pay("2026-05");
    sendTermsThatMissTheLeaveDate();

    assertThat(payroll.calculate("2026-06").problems()).isOne();
    assertThat(payroll.get("/api/runs/2026-06/problems").text())
        .contains("Left on 2026-04-15", "terms from 2026-05-01");
    payroll.freeze("2026-06").problem(409);
  }

  @Test
  void doubtfulDaysBeforeTheFirstRunBlockNothing() {
    leaveAndRestartOn("2026-06-01");
    sendTermsThatMissTheLeaveDate();

    assertThat(payroll.pay("2026-06").totals().gross()).isEqualTo("3000.00");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void settlingALeaveDateDoesNotEndTheNextEmployment(boolean byImport) {
    leaveAndRestartOn("2026-05-21");
    sendTermsThatMissTheLeaveDate();

    if (byImport) {
      payroll
          .upload(
              "?effectiveFrom=" + MAY,
              "employee_id,name,annual_salary,leave_date\nE1,Person,36000," + LEFT)
          .json();
    } else {
      send(employee("E1", 2, MAY, "36000", LEFT));
      settled();
    }

    assertThat(payroll.pay("2026-05").totals().gross()).isEqualTo("1064.52");
  }

  private void leaveAndRestartOn(String start) {
    payroll.importRoster("employee_id,name,annual_salary,leave_date\nE1,Person,36000," + LEFT);
    payroll.importRoster("employee_id,name,annual_salary,start_date\nE1,Person,36000," + start);
  }

  private void sendTermsThatMissTheLeaveDate() {
    send(employee("E1", 1, MAY, "36000", null));
    settled();
  }
}
