package dev.waybill.payroll.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import dev.waybill.servers.SharedServers;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class InputEventsTest {
  private static final LocalDate FIRST = LocalDate.of(2026, 4, 1);
  private static KafkaProducer<String, String> producer;
  private final Payroll payroll = Payroll.empty();
  private int sent;

  @BeforeAll
  static void connect() {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", SharedServers.kafka().bootstrapServers());
    try (Admin admin = Admin.create(settings)) {
      admin.createTopics(
          Stream.of("EmployeeChanged", "AttendanceRecorded", "LeaveRecorded", "ExpenseClaimed")
              .map(type -> new NewTopic("outbox.event." + type, 1, (short) 1))
              .toList());
    }
    producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  @AfterAll
  static void disconnect() {
    producer.close();
  }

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
  void termsThatOutlastALeaveDatePayNothingAndBlockTheFreezeUntilSettled() {
    LocalDate left = FIRST.plusDays(14);
    send(employee(1, "36000"));
    send(employee("E1", 1, FIRST.plusMonths(1), "43200", null));
    send(employee("E1", 1, left, "36000", left));
    settled();
    assertThat(payroll.pay("2026-04").totals().gross()).isEqualTo("1500.00");

    assertThat(payroll.calculate("2026-05").payslips()).isZero();
    assertThat(payroll.get("/api/runs/2026-05/problems").text())
        .contains("Left on 2026-04-15", "terms from 2026-05-01");
    payroll.freeze("2026-05").problem(409);

    send(employee("E1", 2, FIRST.plusMonths(1), "43200", left));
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

  @Test
  void anIdThatDiffersOnlyInLeadingZerosIsRejected() {
    payroll.importRoster("employee_id,name,annual_salary\n17,Person,36000");

    UUID padded = send(employee("00017", 1, FIRST, "36000", null));
    settled();

    assertThat(outcome(padded)).isEqualTo("REJECTED");
  }

  private Reconciliation.InputSummary settled() {
    return await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> payroll.get("/api/inputs/summary").as(Reconciliation.InputSummary.class),
            summary -> summary.received() == sent);
  }

  private String outcome(UUID eventId) {
    JsonNode entries = payroll.get("/api/inputs/evidence?id=" + eventId).json().get("items");
    assertThat(entries).hasSize(1);
    return entries.at("/0/evidence/outcome").asString();
  }

  private UUID send(Object event) {
    sent++;
    return send(UUID.randomUUID(), event);
  }

  private static UUID send(UUID id, Object event) {
    String type = event.getClass().getSimpleName();
    ProducerRecord<String, String> record =
        new ProducerRecord<>("outbox.event." + type, "E1", Payroll.JSON.writeValueAsString(event));
    Map.of(
            "ce_specversion",
            "1.0",
            "ce_id",
            id.toString(),
            "id",
            id.toString(),
            "ce_source",
            "/hr",
            "ce_type",
            type)
        .forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    assertThat(producer.send(record)).succeedsWithin(Duration.ofSeconds(30));
    return id;
  }

  private static EmployeeChanged employee(int version, String salary) {
    return employee("E1", version, FIRST, salary, null);
  }

  private static EmployeeChanged employee(
      String id, int version, LocalDate from, String salary, LocalDate leaves) {
    return new EmployeeChanged(
        id,
        version,
        from,
        "Person",
        null,
        new BigDecimal(salary),
        null,
        null,
        null,
        null,
        null,
        leaves,
        null,
        null,
        null);
  }

  private static LeaveRecorded leave(int version, Approval status, int days) {
    return new LeaveRecorded(
        "E1", "L1", version, status, FIRST, FIRST.plusDays(days - 1), false, false);
  }
}
