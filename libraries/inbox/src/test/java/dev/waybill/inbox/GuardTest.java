package dev.waybill.inbox;

import static dev.waybill.inbox.Ledger.CONSUMER;
import static dev.waybill.inbox.Stage.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.waybill.events.Envelope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;

class GuardTest {
  private static final String LOW = "0fffffff-0000-0000-0000-000000000000";
  private static final String HIGH = "f0000000-0000-0000-0000-000000000000";

  @RegisterExtension final Stage stage = new Stage();

  @Test
  void rejectsBySequenceWithinAndAcrossBatchesAndRecordsWhy() {
    stage.send(List.of(posted("a", 2), posted("a", 1), posted("b", 1), posted("a", 4)));
    stage.run(BySequence.class);
    stage.awaitNumbers(2, 1, 4);

    stage.send(List.of(posted("a", 3), posted("b", 5)));

    stage.awaitNumbers(2, 1, 4, 5);
    var audit = stage.bean(StaleEventGuard.class).audit(CONSUMER, "balance", "a");
    assertThat(audit)
        .extracting(StaleEventGuard.Decision::version, StaleEventGuard.Decision::supersededBy)
        .containsExactly(
            tuple("2", null),
            tuple("1", audit.getFirst().eventId()),
            tuple("4", null),
            tuple("3", audit.get(2).eventId()));

    stage.send(stage.posted("c", 6));
    assertThat(stage.awaitParked().cause()).contains("no ce_sequence");

    stage
        .inbox()
        .rebuild(CONSUMER, () -> stage.bean(JdbcTemplate.class).update("DELETE FROM ledger"));
    stage.awaitNumbers(2, 1, 4, 5);
  }

  @Test
  void keylessEventsAreNotTakenForOneSubject() {
    var keyless =
        new Envelope<>(
            new Posted("a", 1), UUID.randomUUID(), "Posted", "", Instant.EPOCH, null, Map.of());
    assertThatThrownBy(() -> Projection.<Posted>byTime("latest").subjectOf(keyless))
        .hasMessageContaining("no key");
    assertThat(ByTime.LATEST.subjectOf(keyless)).isEqualTo("a");
  }

  @Test
  void equalTimesGoToTheGreaterIdInEitherOrderAndOldDecisionsArePruned() {
    stage.set("waybill.inbox.prune-interval", "100ms");
    stage.send(
        List.of(
            at("a", 1, "2026-04-01T12:00:00Z", LOW),
            at("a", 2, "2026-04-01T13:00:00+01:00", HIGH),
            at("b", 3, "2026-04-01T12:00:00Z", HIGH.replace("-0000-", "-1111-")),
            at("b", 4, "2026-04-01T12:00:00Z", LOW.replace("-0000-", "-1111-")),
            at("b", 5, "2026-04-01T12:00:00.5Z", UUID.randomUUID().toString())));

    stage.run(ByTime.class);

    stage.awaitNumbers(1, 2, 3, 5);
    stage.jdbc.update(
        "UPDATE waybill.guard_audit SET decided_at = now() - interval '36 days' WHERE subject ="
            + " 'a'");
    eventually(() -> assertThat(stage.count("waybill.guard_audit")).isEqualTo(3));
    assertThat(stage.count("waybill.guard_mark")).isEqualTo(2);
    assertThatThrownBy(() ->
            stage.bean(StaleEventGuard.class).admit(ByTime.LATEST, List.<Envelope<Posted>>of()))
        .hasMessageContaining("only inside a @Handler");
  }

  private ProducerRecord<byte[], byte[]> posted(String account, int sequence) {
    return stage.posted(account, sequence, "ce_sequence", "" + sequence);
  }

  private ProducerRecord<byte[], byte[]> at(String account, int number, String time, String id) {
    return stage.posted(account, number, "ce_time", time, "ce_id", id);
  }

  static class BySequence extends Ledger {
    private static final Projection<Posted> BALANCE = Projection.bySequence("balance");
    @Autowired StaleEventGuard guard;

    @Handler(consumer = CONSUMER)
    void on(List<Envelope<Posted>> events) {
      write(guard.admit(BALANCE, events).stream().map(Envelope::event).toList());
    }
  }

  static class ByTime extends Ledger {
    static final Projection<Posted> LATEST =
        Projection.<Posted>byTime("latest").per(Posted::account);
    @Autowired StaleEventGuard guard;

    @Handler(consumer = CONSUMER)
    void on(Envelope<Posted> event) {
      if (guard.admit(LATEST, event)) {
        write(List.of(event.event()));
      }
    }
  }
}
