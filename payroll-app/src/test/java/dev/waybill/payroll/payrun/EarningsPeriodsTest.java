package dev.waybill.payroll.payrun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The NIC on pay that comes late. Results are gross pay, employee NIC and employer NIC. */
class EarningsPeriodsTest {
  private final Payroll payroll = Payroll.empty();

  @ParameterizedTest
  @CsvSource({
    "2025-04, 2025-05, A, 68.66, 210.60",
    "2026-04, 2026-05, A, 68.66, 210.60",
    "2026-04, 2026-05, F, 68.66, 152.85"
  })
  void aLeaversBackdatedRaiseHasAWeeksThresholds(
      String left, String paid, String category, String employee, String employer) {
    upload("", "ni_category,leave_date", "36000," + category + "," + left + "-30");
    payroll.pay(left);

    upload(left + "-01", "ni_category", "54000," + category);

    assertThat(calculate(paid)).containsExactly("1500.00", employee, employer);
  }

  @Test
  void aRaiseOnALeaversOvertimeIsArrearsToo() {
    leaveOn("2026-04-30");
    overtime();
    payroll.pay("2026-05");

    upload("2026-04-01", "leave_date", "39600,2026-04-30");

    assertThat(calculate("2026-06")).containsExactly("355.38", "9.07", "38.91");
  }

  @Test
  void aLeaversLateOvertimeKeepsAMonthsThresholdsAndSoDoesARaiseThatIsPaidWithIt() {
    leaveOn("2026-04-30");

    overtime();
    assertThat(calculate("2026-05")).containsExactly("553.85", "0.00", "20.53");

    upload("2026-04-01", "leave_date", "39600,2026-04-30");
    assertThat(calculate("2026-05")).containsExactly("909.23", "0.00", "73.83");
  }

  @Test
  void aLeaversLastDaysKeepAMonthsThresholds() {
    leaveOn("2026-04-10");

    upload("2026-04-10", "leave_date", "36000,2026-04-25");

    assertThat(calculate("2026-05")).containsExactly("1500.00", "36.16", "162.45");
  }

  @Test
  void anEmployeesBackdatedRaiseIsPartOfTheMonthsPay() {
    upload("", "leave_date", "36000,");
    payroll.pay("2026-04");

    upload("2026-04-01", "leave_date", "42000,");

    assertThat(calculate("2026-05")).containsExactly("4000.00", "236.16", "537.45");
  }

  /** The first case is HMRC's example in NIM08312. */
  @ParameterizedTest
  @CsvSource({
    "2026-03, 2026-04, '37200,2026-03-22,', 4000.00, 156.16, 474.90",
    "2026-04, 2026-05, '36000,2026-04-01,', 6000.00, 312.32, 774.90"
  })
  void aMissedMonthHasItsOwnThresholds(
      String missed, String paid, String hired, String gross, String employee, String employer) {

    payroll.importRoster("employee_id,name,annual_salary\nE2,Two,0");
    payroll.pay(missed);

    upload("", "start_date,leave_date", hired);
    upload(paid + "-01", "leave_date", "36000,");

    assertThat(calculate(paid)).containsExactly(gross, employee, employer);
  }

  @Test
  void aMissedMonthBearsNoNicOnPayThatIsTakenBack() {
    upload("", "start_date,leave_date", "36000,2026-05-01,");
    List.of("2026-04", "2026-05", "2026-06").forEach(payroll::pay);

    upload("2026-05-01", "start_date,leave_date", "36000,2026-04-01,2026-05-01");

    assertThat(calculate("2026-07")).containsExactly("-2903.23", "0.00", "0.00");
  }

  private void leaveOn(String date) {
    upload("", "leave_date", "36000," + date);
    payroll.pay("2026-04");
  }

  private void overtime() {
    LocalDate date = LocalDate.of(2026, 4, 3);
    payroll
        .enter(
            "overtime",
            new AttendanceRecorded(
                "E1", "O1", 1, Approval.APPROVED, date, new BigDecimal(30), BigDecimal.ONE))
        .json();
  }

  private void upload(String date, String columns, String values) {
    payroll
        .upload(
            date.isEmpty() ? "" : "?effectiveFrom=" + date,
            "employee_id,name,annual_salary," + columns + "\nE1,One," + values)
        .json();
  }

  private Stream<String> calculate(String month) {
    Amounts totals = payroll.calculate(month).totals();
    return Stream.of(totals.gross(), totals.employeeNic(), totals.employerNic())
        .map(BigDecimal::toString);
  }
}
