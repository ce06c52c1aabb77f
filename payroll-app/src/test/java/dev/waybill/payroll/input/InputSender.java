package dev.waybill.payroll.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.servers.SharedServers;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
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

/** Sends input events through Kafka to an empty payroll. */
abstract class InputSender {
  static final LocalDate FIRST = LocalDate.of(2026, 4, 1);
  private static KafkaProducer<String, String> producer;
  final Payroll payroll = Payroll.empty();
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

  Reconciliation.InputSummary settled() {
    return await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> payroll.get("/api/inputs/summary").as(Reconciliation.InputSummary.class),
            summary -> summary.received() == sent);
  }

  UUID send(Object event) {
    sent++;
    return send(UUID.randomUUID(), event);
  }

  static UUID send(UUID id, Object event) {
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

  static EmployeeChanged employee(int version, String salary) {
    return employee("E1", version, FIRST, salary, null);
  }

  static EmployeeChanged employee(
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
}
