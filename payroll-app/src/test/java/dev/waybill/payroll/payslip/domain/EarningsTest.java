package dev.waybill.payroll.payslip.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.events.input.LeaveRecorded;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.PayInput;
import dev.waybill.payroll.workforce.domain.Terms;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.Test;

/** 3,000 a month, in November. */
class EarningsTest {
  private static final YearMonth NOVEMBER = YearMonth.of(2026, 11);
  private static final LocalDate LONG_AGO = LocalDate.of(2020, 1, 1);
  private static final Terms STEADY = terms(LONG_AGO, "36000", null, null);

  @Test
  void aJoinerOnThe16thGetsHalf() {
    assertThat(gross(List.of(terms(LONG_AGO, "36000", day(16), null)))).isEqualTo("1500.00");
  }

  @Test
  void aLeaverOnThe1stGetsOneDay() {
    assertThat(gross(List.of(terms(LONG_AGO, "36000", null, day(1))))).isEqualTo("100.00");
  }

  @Test
  void aRaiseCountsFromItsDay() {
    assertThat(gross(List.of(STEADY, terms(day(22), "43200", null, null)))).isEqualTo("3180.00");
  }

  @Test
  void aChangeThatLeavesTheSalaryAloneCostsNoPenny() {
    assertThat(
            gross(
                List.of(
                    terms(LONG_AGO, "12000", null, null),
                    terms(day(11), "12000", null, null),
                    terms(day(21), "12000", null, null))))
        .isEqualTo("1000.00");
  }

  @Test
  void laterTermsCorrectTheLeaveDate() {
    Terms notice = terms(day(30).plusDays(10), "36000", null, day(10));

    assertThat(gross(List.of(STEADY, notice))).isEqualTo("1000.00");
    assertThat(notice.affectsPayFrom(List.of(STEADY))).isEqualTo(day(10));
  }

  @Test
  void aSecondEmploymentLeavesTheFirstPaid() {
    assertThat(
            gross(
                List.of(
                    terms(LONG_AGO, "36000", LONG_AGO, day(5)),
                    terms(day(21), "36000", day(21), null))))
        .isEqualTo("1500.00");
  }

  @Test
  void termsThatAnnounceASecondEmploymentDoNotCutTheFirstShort() {
    assertThat(
            gross(
                List.of(
                    terms(LONG_AGO, "36000", LONG_AGO, day(5)),
                    terms(day(1), "43200", day(21), null))))
        .isEqualTo("1700.00");
  }

  @Test
  void aPaidAndAnUnpaidHalfDayDeductHalfADayInEitherOrder() {
    PayInput paid = leave(9, 9, true, true);
    PayInput unpaid = leave(9, 9, true, false);

    assertThat(gross(List.of(STEADY), paid, unpaid)).isEqualTo("2950.00");
    assertThat(gross(List.of(STEADY), unpaid, paid)).isEqualTo("2950.00");
  }

  @Test
  void overlappingLeaveDeductsAtMostADayPerDate() {
    assertThat(gross(List.of(STEADY), leave(9, 10, false, false), leave(10, 11, true, false)))
        .isEqualTo("2750.00");
  }

  @Test
  void leaveAfterLeavingDeductsNothing() {
    assertThat(gross(List.of(terms(LONG_AGO, "36000", null, day(10))), leave(10, 20, false, false)))
        .isEqualTo("900.00");
  }

  @Test
  void absenceLeavesTheHourlyRateUnchanged() {
    PayInput overtime =
        PayInput.of(
            new AttendanceRecorded(
                "E1", "O1", 1, Approval.APPROVED, day(3), BigDecimal.TEN, new BigDecimal("1.5")));

    assertThat(gross(List.of(STEADY), overtime)).isEqualTo("3276.92");
    assertThat(gross(List.of(STEADY), overtime, leave(9, 12, false, false))).isEqualTo("2876.92");
  }

  private static BigDecimal gross(List<Terms> history, PayInput... inputs) {
    return PayLine.sum(
        new Earnings(new Employment(history), List.of(inputs)).in(NOVEMBER), PayLine::taxable);
  }

  private static Terms terms(LocalDate from, String salary, LocalDate start, LocalDate leave) {
    return Terms.of(
        new EmployeeChanged(
            "E1",
            1,
            from,
            "Person",
            null,
            new BigDecimal(salary),
            null,
            null,
            null,
            null,
            start,
            leave,
            null,
            null,
            null),
        new Checks());
  }

  private static PayInput leave(int from, int to, boolean halfDay, boolean paid) {
    return PayInput.of(
        new LeaveRecorded(
            "E1", "L" + from + paid, 1, Approval.APPROVED, day(from), day(to), halfDay, paid));
  }

  private static LocalDate day(int day) {
    return NOVEMBER.atDay(day);
  }
}
