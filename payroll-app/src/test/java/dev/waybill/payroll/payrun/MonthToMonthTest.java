package dev.waybill.payroll.payrun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.common.IdRange;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.workforce.PayInputTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One employee on 3,000 a month. */
class MonthToMonthTest {
  private final Payroll payroll = Payroll.empty();

  @BeforeEach
  void employ() {
    payroll.importRoster(Payroll.roster(1));
  }

  @Test
  void taxIsCumulativeAndAMonthWithoutPayBringsARefund() {
    Amounts april = payroll.pay("2026-04").totals();
    assertThat(List.of(april.tax(), april.employeeNic(), april.employerNic(), april.net()))
        .map(BigDecimal::toString)
        .containsExactly("390.20", "156.16", "387.45", "2453.64");
    assertThat(payroll.calculate("2026-05").totals().tax()).isEqualTo("390.40");

    unpaidLeave(1, Approval.APPROVED, "2026-05-01", "2026-05-31");

    assertThat(payroll.calculate("2026-05").totals().net()).isEqualTo("209.60");
  }

  @Test
  void month1BasisIgnoresEarlierMonths() {
    payroll.pay("2026-04");
    payroll.importRoster("employee_id,name,annual_salary,month1_basis\nE1,Person 1,36000,yes\n");

    assertThat(payroll.calculate("2026-05").totals().tax()).isEqualTo("390.20");
  }

  @Test
  void theYearToDateStartsAgainInApril() {
    payroll.pay("2026-03");

    assertThat(payroll.pay("2026-04").totals().tax()).isEqualTo("390.20");
    assertThat(payroll.payslip("2026-04", "E1").balance().payToDate()).isEqualTo("3000.00");
  }

  @Test
  void leaveCancelledAfterIssueIsRepaidOnceInTheNextMonth() {
    unpaidLeave(1, Approval.APPROVED, "2026-11-09", "2026-11-12");
    payroll.pay("2026-11");

    unpaidLeave(2, Approval.CANCELLED, "2026-11-09", "2026-11-12");
    assertThat(payroll.pay("2026-12").totals().gross()).isEqualTo("3400.00");
    assertThat(payroll.payslip("2026-11", "E1").amounts().gross()).isEqualTo("2600.00");

    claim(1, "2026-11-01", "12.34");
    Amounts january = payroll.pay("2027-01").totals();
    assertThat(january.gross()).isEqualTo("3000.00");
    assertThat(january.expenses()).isEqualTo("12.34");
  }

  @Test
  void aClaimThatArrivesWhileFrozenIsPaidOnceNextMonthEvenIfItsDateMoves() {
    payroll.calculate("2026-04");
    payroll.freeze("2026-04").json();
    claim(1, "2026-04-10", "50");

    assertThat(payroll.issueAndClose("2026-04").totals().expenses()).isZero();
    Amounts may = payroll.pay("2026-05").totals();
    assertThat(List.of(may.expenses(), may.tax(), may.net()))
        .map(BigDecimal::toString)
        .containsExactly("50.00", "390.40", "2503.44");

    claim(2, "2026-06-10", "50");
    assertThat(payroll.pay("2026-06").totals().expenses()).isZero();
  }

  @Test
  void anOverpaymentIsRecoveredDownToZeroAndTheRestCarried() {
    payroll.pay("2026-04");
    unpaidLeave(1, Approval.APPROVED, "2026-04-01", "2026-05-31");

    assertThat(payroll.pay("2026-05").totals().net()).isZero();
    assertThat(payroll.payslip("2026-05", "E1").balance().owed()).isEqualTo("2609.80");

    Amounts june = payroll.pay("2026-06").totals();
    assertThat(List.of(june.recovered(), june.net()))
        .map(BigDecimal::toString)
        .containsExactly("2609.80", "234.04");
    assertThat(payroll.payslip("2026-06", "E1").balance().owed()).isZero();
  }

  @Test
  void aLeaverIsPaidALateRaiseOnTheirYearToDate() {
    payroll.importRoster(
        "employee_id,name,annual_salary,leave_date\nE1,Person 1,36000,2026-04-30\n");
    payroll.pay("2026-04");
    assertThat(payroll.pay("2026-05").payslips()).isZero();
    assertThat(payroll.get("/api/runs/2026-05/changes").json().at("/items/0/change").decimalValue())
        .isEqualByComparingTo("-2453.64");

    payroll
        .upload("?effectiveFrom=2026-04-22", "employee_id,name,annual_salary\nE1,Person 1,43200\n")
        .json();

    assertThat(payroll.pay("2026-06").totals().gross()).isEqualTo("180.00");
    assertThat(payroll.payslip("2026-06", "E1").balance().payToDate()).isEqualTo("3180.00");
  }

  @ParameterizedTest
  @CsvSource({"1257L, 0T, 55.20", "S1257L, S0T, 52.44", "CD0, C0T, 55.20", "NT, NT, 0.00"})
  void payAfterLeavingHasNoAllowanceAndItsTaxComesBackIfItIsCancelled(
      String held, String used, BigDecimal tax) {
    payroll.importRoster(
        "employee_id,name,annual_salary,tax_code,leave_date\nE1,Person 1,36000,%s,2026-04-05"
            .formatted(held));
    payroll.pay("2026-04");
    assertThat(payroll.payslip("2026-04", "E1").payee().taxCode()).isEqualTo(held);
    payroll.enter("overtime", overtime("O1", "2026-04-03")).json();

    assertThat(payroll.pay("2026-05").totals().tax()).isEqualTo(tax);
    assertThat(payroll.payslip("2026-05", "E1").payee())
        .returns(used, Payslip.Payee::taxCode)
        .returns(true, Payslip.Payee::month1Basis);

    payroll
        .enter(
            "overtime", new AttendanceRecorded("E1", "O1", 2, Approval.CANCELLED, null, null, null))
        .json();
    assertThat(payroll.calculate("2026-06").totals().tax()).isEqualTo(tax.negate());
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void takingBackPartOfThePayAfterLeavingRefundsOnlyItsOwnTax(boolean month1Basis) {
    payroll.importRoster(
        "employee_id,name,annual_salary,month1_basis,leave_date\nE1,Person 1,36000,%s,2026-04-05"
            .formatted(month1Basis));
    payroll.pay("2026-04");
    payroll.enter("overtime", overtime("O1", "2026-04-02")).json();
    payroll.enter("overtime", overtime("O2", "2026-04-03")).json();
    assertThat(payroll.pay("2026-05").totals().tax()).isEqualTo("110.60");

    for (var cancelled : List.of(Map.entry("O1", "2026-06"), Map.entry("O2", "2026-07"))) {
      payroll
          .enter(
              "overtime",
              new AttendanceRecorded(
                  "E1", cancelled.getKey(), 2, Approval.CANCELLED, null, null, null))
          .json();
      assertThat(payroll.pay(cancelled.getValue()).totals().tax()).isEqualTo("-55.30");
    }
    assertThat(payroll.payslip("2026-07", "E1").balance().taxToDate()).isZero();
  }

  @Test
  void aLeaverWhoWasNeverPaidKeepsTheirCodeForTheirFinalPay() {
    payroll.pay("2026-04");
    payroll.importRoster(
        "employee_id,name,annual_salary,start_date,leave_date\nE2,Two,36000,2026-04-01,2026-04-30");

    payroll.calculate("2026-05");

    assertThat(payroll.payslip("2026-05", "E2").amounts().tax()).isEqualTo("390.20");
  }

  @Test
  void aLeaversLateExpenseBringsNoTaxRefund() {
    leaveAtTheEndOfApril();
    claim(1, "2026-04-20", "10");

    Amounts july = payroll.pay("2026-07").totals();
    assertThat(july.tax()).isZero();
    assertThat(july.net()).isEqualTo("10.00");
  }

  @Test
  void aLeaverIsPaidOvertimeOnlyForDaysEmployedAndGainsNoAllowance() {
    payroll.enter("overtime", overtime("O1", "2026-07-01")).json();
    leaveAtTheEndOfApril();
    payroll.enter("overtime", overtime("O2", "2026-04-30")).json();

    assertThat(payroll.enter("overtime", overtime("O3", "2026-05-01")).problem(409))
        .contains("not employed then");
    assertThat(payroll.get("/api/inputs/orphaned").json().findValuesAsString("inputId"))
        .containsExactly("O1");
    assertThat(payroll.get("/api/inputs/summary").json().get("orphaned").asInt()).isOne();
    Amounts july = payroll.pay("2026-07").totals();
    assertThat(july.gross()).isEqualTo("276.92");
    assertThat(july.tax()).isEqualTo("55.20");
  }

  @Test
  void negativePayInAprilLowersTheNewYearsTax() {
    payroll.pay("2026-03");
    unpaidLeave(1, Approval.APPROVED, "2026-03-01", "2026-04-30");

    assertThat(payroll.pay("2026-04").totals().tax()).isZero();
    assertThat(payroll.pay("2026-05").totals().tax()).isZero();
    assertThat(payroll.payslip("2026-05", "E1").balance().payToDate()).isZero();
  }

  @Test
  void earlierInputsAreLoadedOnlyForThoseBeingCorrected() {
    payroll.importRoster(Payroll.roster(2));
    claim(1, "2026-04-10", "50");
    payroll
        .enter(
            "expenses",
            new ExpenseClaimed(
                "E2", "C1", 1, Approval.APPROVED, LocalDate.of(2026, 4, 10), BigDecimal.TEN))
        .json();

    assertThat(
            payroll
                .bean(PayInputTable.class)
                .approved(
                    new IdRange("", "E2"),
                    YearMonth.of(2026, 6),
                    Map.of("E1", YearMonth.of(2026, 4))))
        .containsOnlyKeys("E1");
  }

  private void leaveAtTheEndOfApril() {
    payroll.importRoster("employee_id,name,annual_salary,leave_date\nE1,Person 1,36000,2026-04-30");
    List.of("2026-04", "2026-05", "2026-06").forEach(payroll::pay);
  }

  private static AttendanceRecorded overtime(String id, String date) {
    return new AttendanceRecorded(
        "E1",
        id,
        1,
        Approval.APPROVED,
        LocalDate.parse(date),
        BigDecimal.TEN,
        new BigDecimal("1.5"));
  }

  private void unpaidLeave(int version, Approval status, String from, String to) {
    payroll
        .enter(
            "leave",
            new LeaveRecorded(
                "E1",
                "L1",
                version,
                status,
                LocalDate.parse(from),
                LocalDate.parse(to),
                false,
                false))
        .json();
  }

  private void claim(int version, String date, String amount) {
    payroll
        .enter(
            "expenses",
            new ExpenseClaimed(
                "E1",
                "C1",
                version,
                Approval.APPROVED,
                LocalDate.parse(date),
                new BigDecimal(amount)))
        .json();
  }
}
