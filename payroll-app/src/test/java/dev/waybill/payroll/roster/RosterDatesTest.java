package dev.waybill.payroll.roster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.common.Money;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** From which day a later import counts. One employee on 3,000 a month, first run in April. */
class RosterDatesTest {
  private static final String DATES = "start_date,leave_date";
  private static final String BANK = "sort_code,account_number";
  private final Payroll payroll = Payroll.empty();

  @Test
  void aRehireInTheMonthOfLeavingKeepsTheFirstEmployment() {
    upload("", DATES, ",").json();
    pay("04", "05");
    upload("", DATES, ",2026-06-10").json();

    assertThat(upload("", DATES, "2026-06-22,").as(RosterOutcome.class).changes())
        .contains(new RosterOutcome.Change("E1", "One", "paid from", "", "2026-06-22"));

    assertThat(upload("", DATES, "2026-06-22,").as(RosterOutcome.class).unchanged()).isOne();
    assertThat(gross("06")).isEqualTo("1900.00");
  }

  @Test
  void aRehireThatIsImportedEarlyLeavesTheLastDaysPaid() {
    upload("", DATES, ",2026-07-20").json();
    pay("06");

    upload("", "start_date", "2026-09-01").json();

    assertThat(Stream.of("07", "08", "09").map(month -> pay(month).toString()))
        .containsExactly("1935.48", "0.00", "3000.00");
  }

  @Test
  void aRehireThatIsImportedLateGetsBackPay() {
    upload("", DATES, ",2026-04-30").json();
    pay("04", "05", "06");

    upload("", DATES, "2026-06-16,").json();
    assertThat(gross("07")).isEqualTo("4500.00");

    upload("", DATES, "2026-06-11,").json();
    assertThat(gross("07")).isEqualTo("5000.00");

    assertThat(upload("", DATES, ",2026-04-30").problem(422)).contains("join two employments");
    assertThat(upload("", DATES, "2020-01-01,").problem(422)).contains("join two employments");
    upload("2026-06-11", DATES, ",2026-04-30").json();
    assertThat(gross("07")).isZero();
  }

  @Test
  void aBreakThatIsReportedAfterItEndedIsTheOnlyPayTakenBack() {
    upload("", DATES, ",").json();
    pay("04", "05", "06");

    upload("", DATES, ",2026-06-10").json();
    upload("", DATES, "2026-06-16,").json();

    assertThat(gross("07")).isEqualTo("2500.00");
  }

  @Test
  void aJoinersStartThatIsCorrectedToEarlierBringsBackPay() {
    payroll.importRoster("employee_id,name,annual_salary\nE2,Two,0");
    pay("04");
    upload("", DATES, "2026-04-21,").json();
    assertThat(pay("05")).isEqualTo("4000.00");

    upload("", DATES, "2026-04-16,").json();
    assertThat(gross("06")).isEqualTo("3500.00");

    upload("", DATES, "2026-03-20,").json();
    assertThat(gross("06")).isEqualTo("5000.00");
  }

  @Test
  void aLeaverDoesNotComeBackWithoutAStartDate() {
    upload("", "leave_date", "2026-04-30").json();
    pay("04", "05");

    for (String leaveDate : new String[] {"", "2026-12-31"}) {
      assertThat(upload("", "leave_date", leaveDate).problem(422))
          .contains("line 2: leave_date", "Give the new start_date", "the date 2026-04-30");
    }
    assertThat(gross("06")).isZero();

    upload("2026-04-30", "leave_date", "").json();
    assertThat(gross("06")).isEqualTo("6000.00");
  }

  @Test
  void aLeaveDateAlsoEndsTermsThatAreHeldForLater() {
    upload("", DATES, ",").json();
    pay("05");
    raise("?effectiveFrom=2026-07-01");

    upload("", DATES, ",2026-06-15").json();

    assertThat(pay("06")).isEqualTo("1500.00");
    assertThat(pay("07")).isZero();
  }

  @Test
  void aFileWithNoDateDoesNotBringAHeldChangeForward() {
    upload("", DATES, ",").json();
    raise("?effectiveFrom=2026-06-22");
    assertThat(raise("").unchanged()).isOne();
    pay("04", "05");

    assertThat(raise("").unchanged()).isOne();

    assertThat(gross("06")).isEqualTo("3180.00");
  }

  @Test
  void aFileThatContradictsAChangeInTheOpenMonthNeedsADate() {
    upload("", BANK, "111111,11111111").json();
    pay("05");
    upload("2026-06-15", BANK, "111111,99999999").json();

    assertThat(upload("", BANK, "111111,11111111").problem(422))
        .contains("account_number differs from a change that is held for 2026-06-15");
    assertThat(upload("2026-06-01", BANK, "111111,11111111").as(RosterOutcome.class).changes())
        .containsExactly(
            new RosterOutcome.Change(
                "E1", "One", "account_number (a later change stands)", "11111111", "99999999"));

    upload("2026-06-15", BANK, "111111,11111111").json();
    payroll.calculate("2026-06");
    assertThat(payroll.payslip("2026-06", "E1").payee().accountNumber()).isEqualTo("11111111");
  }

  private Payroll.Reply upload(String date, String columns, String values) {
    return payroll.upload(
        date.isEmpty() ? "" : "?effectiveFrom=" + date,
        "employee_id,name,annual_salary," + columns + "\nE1,One,36000," + values);
  }

  private RosterOutcome raise(String query) {
    return payroll
        .upload(query, "employee_id,name,annual_salary\nE1,One,43200")
        .as(RosterOutcome.class);
  }

  /** Returns the last month's gross pay. */
  private BigDecimal pay(String... months) {
    BigDecimal gross = BigDecimal.ZERO;
    for (String month : months) {
      gross = payroll.pay("2026-" + month).totals().gross();
    }
    return gross.add(Money.ZERO);
  }

  private BigDecimal gross(String month) {
    return payroll.calculate("2026-" + month).totals().gross();
  }
}
