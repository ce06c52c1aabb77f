package dev.waybill.payroll.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InputEventsTest extends InputSender {
  @Test
  void theFirstRunOrphansWhatLiesBeforeIt() {
    send(employee(1, "36000"));
    send(new ExpenseClaimed("E1", "C1", 1, Approval.APPROVED, FIRST, BigDecimal.TEN));
    assertThat(settled().orphaned()).isZero();

    payroll.calculate("2026-05");

    assertThat(settled().orphaned()).isOne();
  }

  @Test
  void inputsThatComeBeforeTheirEmployeeWaitAndThenCount() {
    send(leave(1, Approval.APPROVED, 2));
    send(
        new AttendanceRecorded(
            "E1", "O1", 1, Approval.APPROVED, FIRST, BigDecimal.TEN, new BigDecimal("1.5")));
    send(new ExpenseClaimed("E1", "C1", 1, Approval.APPROVED, FIRST, BigDecimal.TEN));
    send(new ExpenseClaimed("E1", "C2", 1, Approval.PENDING, FIRST, BigDecimal.ONE));
    assertThat(settled().orphaned()).isEqualTo(3);
    assertThat(payroll.get("/api/inputs/orphaned").json().get("items")).hasSize(3);

    send(employee(1, "36000"));

    assertThat(settled().orphaned()).isZero();
    Amounts totals = payroll.calculate("2026-04").totals();
    assertThat(totals.gross()).isEqualTo("3076.92");
    assertThat(totals.expenses()).isEqualTo("10.00");
  }

  @Test
  void duplicateAndStaleEventsChangeNothingAndLeaveEvidence() {
    UUID applied = send(leave(2, Approval.APPROVED, 1));
    UUID staleInBatch = send(leave(1, Approval.APPROVED, 9));
    send(employee(1, "12000"));
    send(employee(2, "36000"));
    settled();
    payroll.calculate("2026-04");

    send(applied, leave(2, Approval.APPROVED, 1));
    UUID duplicate = send(leave(2, Approval.APPROVED, 1));
    UUID conflicting = send(leave(2, Approval.CANCELLED, 1));
    UUID stale = send(employee(1, "12000"));
    settled();

    assertThat(Stream.of(applied, staleInBatch, duplicate, conflicting, stale).map(this::outcome))
        .containsExactly("APPLIED", "STALE", "DUPLICATE", "REJECTED", "STALE");
    assertThat(payroll.run("2026-04").stale()).isFalse();
    assertThat(payroll.calculate("2026-04").totals().gross()).isEqualTo("2900.00");
  }

  @Test
  void aRejectedEventIsListedUntilItIsCorrected() {
    send(employee(1, "-77777"));
    assertThat(settled().rejected()).isEqualTo(1);
    assertThat(payroll.get("/api/inputs/rejected").text())
        .contains("annual_salary must be from 0")
        .doesNotContain("77777");

    send(employee(2, "36000"));
    send(new ExpenseClaimed("E\0", null, 1, null, null, null));

    assertThat(settled().rejected()).isEqualTo(1);
    assertThat(payroll.get("/api/inputs/rejected").text())
        .contains("claimId is required", "amount is required")
        .doesNotContain("annual_salary");
  }

  @Test
  void aCancellationOrZeroHoursWithdrawsWhatWasApproved() {
    send(employee(1, "36000"));
    for (String id : List.of("O1", "O2")) {
      send(
          new AttendanceRecorded(
              "E1", id, 1, Approval.APPROVED, FIRST, BigDecimal.TEN, BigDecimal.ONE));
    }
    send(new ExpenseClaimed("E1", "C1", 1, Approval.APPROVED, FIRST, BigDecimal.TEN));
    send(leave(1, Approval.APPROVED, 2));

    send(new AttendanceRecorded("E1", "O1", 2, Approval.CANCELLED, null, null, null));
    send(new AttendanceRecorded("E1", "O2", 2, Approval.APPROVED, FIRST, BigDecimal.ZERO, null));
    send(new ExpenseClaimed("E1", "C1", 2, Approval.REJECTED, FIRST, null));
    send(new LeaveRecorded("E1", "L1", 2, Approval.CANCELLED, null, null, false, false));

    assertThat(settled().rejected()).isZero();
    assertThat(payroll.calculate("2026-04").totals().net()).isEqualTo("2453.64");
  }

  @Test
  void anIdThatDiffersOnlyInLeadingZerosIsRejected() {
    payroll.importRoster("employee_id,name,annual_salary\n17,Person,36000");

    UUID padded = send(employee("00017", 1, FIRST, "36000", null));
    settled();

    assertThat(outcome(padded)).isEqualTo("REJECTED");
  }

  private String outcome(UUID eventId) {
    JsonNode entries = payroll.get("/api/inputs/evidence?id=" + eventId).json().get("items");
    assertThat(entries).hasSize(1);
    return entries.at("/0/evidence/outcome").asString();
  }

  private static LeaveRecorded leave(int version, Approval status, int days) {
    return new LeaveRecorded(
        "E1", "L1", version, status, FIRST, FIRST.plusDays(days - 1), false, false);
  }
}
