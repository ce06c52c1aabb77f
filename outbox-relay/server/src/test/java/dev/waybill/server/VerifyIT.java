package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.SharedServers;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Does damage to a real pipeline, and expects {@code verify} to name exactly the events hit. */
class VerifyIT {
  private final Pipeline pipeline = new Pipeline();

  @AfterEach
  void close() {
    pipeline.close();
  }

  @Test
  void namesARecordRemovedFromKafkaAndADuplicate() throws Exception {
    pipeline.payMany("april", 300);
    pipeline.pay("may", "ann", "bob");
    JsonNode sound = pipeline.startRelay().startBilling().settle().json();
    assertThat(sound.at("/events").asInt()).isEqualTo(302);
    assertThat(sound.at("/places/billing/ARRIVED").asInt()).isEqualTo(302);
    List<ConsumerRecord<String, String>> records = pipeline.read(pipeline.topic, 302);

    var removed = records.getFirst();
    pipeline.removeThrough(removed);
    Answer afterRemoval = pipeline.json("verify");
    assertThat(afterRemoval.findings()).containsExactly("MISSING Kafka " + id(removed));
    assertThat(afterRemoval.json().at("/missing").asInt()).isOne();
    assertThat(afterRemoval.exitCode()).isOne();
    assertThat(pipeline.run("verify").out()).contains(id(removed), "1 missing");

    Answer may = pipeline.json("verify", "--correlation-id", "may");
    assertThat(may.json().at("/events").asInt()).isEqualTo(2);
    assertThat(may.exitCode()).isZero();

    assertThat(pipeline.run("replay", "--id", id(removed)).exitCode()).isZero();
    assertThat(pipeline.json("verify").findings()).isEmpty();

    var doubled = records.get(1);
    pipeline.copy(doubled, doubled.key(), doubled.value());
    Answer afterDoubling = pipeline.json("verify");
    assertThat(afterDoubling.findings()).containsExactly("DUPLICATED Kafka " + id(doubled));
    assertThat(afterDoubling.json().at("/duplicated").asInt()).isOne();
    assertThat(afterDoubling.exitCode()).isOne();
    assertThat(pipeline.json("trace", id(doubled)).list("events", "journey/stops/0/outcome"))
        .containsExactly("DUPLICATED");
  }

  @Test
  void namesRecordsWhoseKeyOrPayloadIsNotTheOutboxs() throws Exception {
    pipeline.payMany("april", 20);
    pipeline.sql(
        """
        INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload, payload_binary)
        SELECT gen_random_uuid(), 'employee', 'ann', 'Paid', text, bytes
        FROM (VALUES (NULL, NULL), ('', NULL), (NULL, '\\x00ff'::bytea), (repeat('é', 200000), NULL)) shapes (text, bytes)
        """);
    assertThat(pipeline.startRelay().settle().json().at("/places/Kafka/ARRIVED").asInt())
        .isEqualTo(24);

    var records =
        pipeline.read(pipeline.topic, 24).stream().filter(r -> !r.key().equals("ann")).toList();
    var repriced = records.get(0);
    var rekeyed = records.get(1);
    pipeline.copy(repriced, repriced.key(), repriced.value().replace("87", "88"));
    pipeline.copy(rekeyed, "other", rekeyed.value());
    pipeline.sql(
        "UPDATE waybill.outbox SET payload = payload || '.' WHERE length(payload) = 200000");
    String large = pipeline.value("SELECT id FROM waybill.outbox WHERE length(payload) > 200000");

    Answer answer = pipeline.json("verify");
    assertThat(answer.findings())
        .containsExactlyInAnyOrder(
            "ALTERED Kafka " + id(repriced),
            "ALTERED Kafka " + id(rekeyed),
            "ALTERED Kafka " + large);
    assertThat(answer.json().at("/altered").asInt()).isEqualTo(3);
    assertThat(answer.exitCode()).isOne();
    assertThat(answer.out()).doesNotContain(Pipeline.SALARY);
  }

  @Test
  void tellsWhatAStoppedConsumerHasYetToReadFromWhatItSkippedOrPruned() throws Exception {
    UUID skipped = pipeline.payMany("april", 40).get(7);
    pipeline.startRelay().startBilling().settle();
    pipeline.stopBilling();
    List<UUID> late = pipeline.pay("may", "ann", "bob", "cy");
    pipeline.awaitCheckpoint();

    Answer stopped = pipeline.json("verify");
    assertThat(stopped.findings())
        .containsExactlyInAnyOrderElementsOf(
            late.stream().map(id -> "IN_FLIGHT billing " + id).toList());
    assertThat(stopped.exitCode()).isOne();
    assertThat(pipeline.json("status").json().at("/consumers/0/lag").asInt())
        .isGreaterThanOrEqualTo(3);

    JsonNode limited = pipeline.json("verify", "--limit", "1").json();
    assertThat(
            List.of(
                limited.at("/inFlight").asInt(),
                limited.at("/findings").size(),
                limited.at("/unlisted").asInt()))
        .containsExactly(3, 1, 2);

    pipeline.sql("DELETE FROM waybill.processed_event WHERE event_id = '" + skipped + "'");
    assertThat(pipeline.json("verify", "--correlation-id", "april").findings())
        .containsExactly("MISSING billing " + skipped);

    pipeline.sql("UPDATE waybill.consumer SET pruned_through = now()");
    Answer pruned = pipeline.json("verify", "--correlation-id", "april");
    assertThat(pruned.findings()).containsExactly("TOO_OLD billing " + skipped);
    assertThat(pruned.exitCode()).isEqualTo(2);
  }

  @Test
  void neverPassesAConsumerThatItCannotReach() {
    String own = SharedServers.newDatabaseUrl();
    pipeline.pay("april", "ann");
    Answer reached = pipeline.startRelay().startBilling(own).settle("--inbox", "billing=" + own);
    assertThat(reached.json().at("/places/billing/ARRIVED").asInt()).isOne();

    Answer unnamed = pipeline.until(answer -> answer.exitCode() != 0, "verify");
    assertThat(unnamed.list("unchecked", "name")).containsExactly("billing");
    assertThat(unnamed.exitCode()).isEqualTo(2);

    for (String inbox :
        List.of("billing=" + SharedServers.postgres().jdbcUrl("absent"), "misspelt=" + own)) {
      Answer answer = pipeline.json("verify", "--inbox", inbox);
      assertThat(answer.list("unchecked", "name")).contains(inbox.substring(0, inbox.indexOf('=')));
      assertThat(answer.exitCode()).isEqualTo(2);
      assertThat(answer.out() + answer.err()).doesNotContain(SharedServers.postgres().password());
    }
  }

  @Test
  void noticesAnUnnamedInboxThatHasReadNothingYet() {
    pipeline.pay("april", "ann");
    pipeline.startBilling(SharedServers.newDatabaseUrl());

    Answer answer = pipeline.until(a -> !a.list("unchecked", "name").isEmpty(), "verify");
    assertThat(answer.list("unchecked", "name")).containsExactly("billing");
  }

  @Test
  void callsNeitherUnsentNorExpiredEventsMissing() throws Exception {
    UUID id = pipeline.pay("april", "ann").getFirst();
    assertThat(pipeline.json("verify").findings()).containsExactly("IN_FLIGHT Kafka " + id);
    assertThat(pipeline.json("verify", "--until", "1h").json().at("/events").asInt()).isZero();
    assertThat(pipeline.json("verify", "--correlation-id", "mistyped").exitCode()).isEqualTo(2);

    pipeline.startRelay().settle();
    pipeline.removeThrough(pipeline.read(pipeline.topic, 1).getFirst());
    pipeline.sql("UPDATE waybill.outbox SET created_at = now() - interval '8 days'");

    Answer expired = pipeline.json("verify", "--since", "9d");
    assertThat(expired.findings()).containsExactly("TOO_OLD Kafka " + id);
    assertThat(expired.exitCode()).isEqualTo(2);
  }

  private static String id(ConsumerRecord<?, ?> record) {
    return new String(record.headers().lastHeader("id").value(), UTF_8);
  }
}
