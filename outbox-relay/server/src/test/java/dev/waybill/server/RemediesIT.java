package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.events.HeaderNames;
import dev.waybill.relay.Installation;
import dev.waybill.server.access.Cluster;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RemediesIT {
  private final Pipeline pipeline = new Pipeline();

  @AfterEach
  void close() {
    pipeline.close();
  }

  @Test
  void listsShowsRetriesAndDiscardsForRelayAndConsumerAlike() {
    Billing.REFUSED.add("ann");
    List<UUID> ann = pipeline.pay("april", "ann", "ann", "bob");
    UUID unsendable = pipeline.publish("not a topic", "april", List.of("cy")).getFirst();
    pipeline.startRelay().startBilling().awaitCheckpoint();
    Answer parked =
        pipeline.until(
            a -> a.list("events", "status").equals(List.of("parked", "parked")), "parked");

    assertThat(parked.list("events", "owner", "id", "behind"))
        .containsExactly("relay " + unsendable + " 0", "billing " + ann.getFirst() + " 1");
    assertThat(parked.exitCode()).isOne();
    assertThat(pipeline.until(a -> a.findings().size() == 3, "verify").findings())
        .containsExactlyInAnyOrder(
            "PARKED Kafka " + unsendable,
            "PARKED billing " + ann.get(0),
            "IN_FLIGHT billing " + ann.get(1));
    assertThat(pipeline.json("status").json().at("/problems").size()).isEqualTo(2);
    String first = ann.get(0).toString();
    assertThat(pipeline.run("parked", "show", first).out())
        .contains("IllegalStateException", "april")
        .doesNotContain(Pipeline.SALARY);
    assertThat(pipeline.run("parked", "show", first, "--payload").out()).contains(Pipeline.SALARY);
    assertThat(pipeline.run("parked", "retry", ann.get(1).toString()).err())
        .contains("waits behind");
    assertThat(pipeline.run("parked", "discard", unsendable.toString()).err())
        .contains("needs a reason");
    assertThat(pipeline.json("replay", "--since", "1h", "--dry-run").json().at("/skipped").asInt())
        .isOne();

    Billing.REFUSED.clear();
    assertThat(pipeline.run("parked", "retry", first).exitCode()).isZero();
    assertThat(
            pipeline
                .run("parked", "discard", unsendable.toString(), "--reason", "a typo")
                .exitCode())
        .isZero();

    assertThat(pipeline.settle().findings()).containsExactly("DISCARDED Kafka " + unsendable);
    assertThat(pipeline.json("actions").list("actions", "action", "owner", "eventId"))
        .containsExactly("discard relay " + unsendable, "retry billing " + first);
  }

  @Test
  void tracesAnEventAndAnAggregateAndReplaysThem() {
    UUID bundled = pipeline.payMany("april", 50).get(3);
    UUID plain = pipeline.pay("may", "e3", "e30").getFirst();
    pipeline.startRelay().startBilling().settle();
    var record =
        pipeline.read(pipeline.topic, 52).stream()
            .filter(r -> r.key().equals("e3"))
            .findFirst()
            .orElseThrow();

    Answer trace = pipeline.run("trace", bundled.toString());
    assertThat(trace.out())
        .contains(record.topic() + "-" + record.partition() + "@" + record.offset())
        .containsPattern("billing +arrived +20")
        .doesNotContain(Pipeline.SALARY);
    assertThat(pipeline.run("trace", bundled.toString(), "--payload").out())
        .contains(record.value());
    assertThat(pipeline.json("trace", "--key", "e3").list("events", "journey/id"))
        .containsExactly(bundled.toString(), plain.toString());
    assertThat(pipeline.run("trace", UUID.randomUUID().toString()).exitCode()).isEqualTo(2);

    String other = pipeline.prefix + "copy";
    assertThat(pipeline.run("replay").err()).contains("Say what to replay");
    assertThat(
            pipeline
                .json("replay", "--key", "e3", "--topic", other, "--dry-run")
                .json()
                .at("/events")
                .asInt())
        .isEqualTo(2);
    assertThat(new Cluster(pipeline.admin).partitions(List.of(other))).isEmpty();

    assertThat(pipeline.run("replay", "--key", "e3", "--topic", other).exitCode()).isZero();
    var copies = pipeline.read(other, 2);
    assertThat(copies)
        .extracting(r -> new String(r.headers().lastHeader("id").value(), UTF_8))
        .containsExactly(bundled.toString(), plain.toString());
    assertThat(copies.getFirst().value()).isEqualTo(record.value());
    assertThat(copies.getFirst().headers().lastHeader(HeaderNames.REPLAY)).isNotNull();
    assertThat(pipeline.json("actions").list("actions", "action", "reason"))
        .containsExactly("replay key e3 to " + other);
  }

  @Test
  void retiresOnlyAStoppedRelayWithNothingUnsent() throws Exception {
    pipeline.pay("april", "ann");
    pipeline.startRelay().settle();
    JsonNode leading =
        pipeline.until(a -> a.json().at("/slot/active").asBoolean(false), "status").json();
    assertThat(leading.at("/verdict").asString()).isEqualTo("SOUND");
    assertThat(pipeline.run("retire").err()).contains("Stop it");

    pipeline.stopRelay();
    Answer stopped =
        pipeline.until(
            a -> a.exitCode() == 1 && !a.json().at("/slot/active").asBoolean(), "status");
    assertThat(stopped.out()).contains("No relay is leading");
    pipeline.pay("may", "bob");
    assertThat(pipeline.run("retire").err()).contains("1 event(s) have not been relayed");

    assertThat(pipeline.run("retire", "--force").exitCode()).isZero();
    assertThat(pipeline.json("status").json().at("/slot").isNull()).isTrue();
    assertThat(pipeline.value("SELECT count(*) FROM pg_publication")).isEqualTo("0");
    assertThat(pipeline.startRelay().settle().json().at("/places/Kafka/ARRIVED").asInt())
        .isEqualTo(2);
  }

  @Test
  void doesNotRetireALeaderThatIsNotReadingASlot() throws Exception {
    try (Connection leader = DriverManager.getConnection(pipeline.url)) {
      Sql.execute(leader, "SELECT pg_advisory_lock(?)", Installation.LEADER_LOCK);

      assertThat(pipeline.run("retire", "--force").err()).contains("Stop it");
    }
  }

  @ParameterizedTest
  @CsvSource({"checkpoint, 0", "beginning, 1"})
  void resumesARelayThatHaltedOnLosingItsPosition(String from, int sentAgain) throws Exception {
    pipeline.pay("april", "ann");
    pipeline.startRelay().settle();
    assertThat(pipeline.run("resume", "--from", "checkpoint").err()).contains("not halted");
    assertThat(pipeline.run("resume", "--consumer", "billing").exitCode()).isEqualTo(2);
    pipeline.stopRelay();
    pipeline
        .admin
        .deleteTopics(
            List.of("waybill.position." + pipeline.value("SELECT installation FROM waybill.relay")))
        .all()
        .get();
    pipeline.pay("may", "bob");
    pipeline.startRelay().until(status -> status.out().contains("The relay is halted"), "status");

    assertThat(pipeline.run("resume", "--from", from).exitCode()).isZero();
    pipeline.awaitCheckpoint();
    Answer resumed = pipeline.json("verify");
    assertThat(resumed.json().at("/duplicated").asInt()).isEqualTo(sentAgain);
    assertThat(resumed.json().at("/places/Kafka/ARRIVED").asInt()).isEqualTo(2 - sentAgain);
  }

  @Test
  void resumesAConsumerThatHaltedOnLostRecordsAndReplaysThem() throws Exception {
    pipeline.pay("april", "ann");
    pipeline.startRelay().startBilling().settle();
    pipeline.stopBilling();
    UUID lost = pipeline.pay("may", "ann").get(0);
    pipeline.awaitCheckpoint();
    pipeline.removeThrough(pipeline.read(pipeline.topic, 2).get(1));
    pipeline.startBilling().until(status -> status.out().contains("billing is halted"), "status");
    assertThat(pipeline.json("verify", "--correlation-id", "may").findings())
        .containsExactly("MISSING Kafka " + lost);

    assertThat(pipeline.run("resume", "--consumer", "billing").exitCode()).isZero();
    assertThat(pipeline.run("replay", "--since", "1h", "--type", "Paid").exitCode()).isZero();

    assertThat(pipeline.settle().json().at("/places/billing/ARRIVED").asInt()).isEqualTo(2);
  }
}
