package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Where the evidence is gone or out of sight, {@code verify} must not pass. */
class VerifyLimitsIT {
  private final Pipeline pipeline = new Pipeline();

  @AfterEach
  void close() {
    pipeline.close();
  }

  @Test
  void countsEventsWhoseRowsWereDeletedOrChangedWhileUnsent() throws Exception {
    List<UUID> ids = pipeline.pay("april", "ann", "bob");
    pipeline.sql("DELETE FROM waybill.outbox WHERE aggregateid = 'ann'");
    pipeline.sql("UPDATE waybill.outbox SET payload = '{}'");

    assertThat(pipeline.json("verify").findings())
        .containsExactlyInAnyOrder(
            "IN_FLIGHT Kafka " + ids.get(0), "IN_FLIGHT Kafka " + ids.get(1));
    for (UUID id : ids) {
      Answer trace = pipeline.json("trace", id.toString(), "--payload");
      assertThat(trace.list("events", "contents/payload"))
          .singleElement()
          .asString()
          .contains(Pipeline.SALARY);
    }
    assertThat(pipeline.run("retire").err()).contains("2 event(s) have not been relayed");

    pipeline.sql("DELETE FROM waybill.outbox");
    pipeline.sql("UPDATE waybill.outbox_removed SET created_at = now() - interval '1 hour'");
    assertThat(pipeline.json("status").json().at("/lagSeconds").asDouble())
        .isBetween(3600.0, 3700.0);
  }

  @Test
  void traceStopsSoonAfterItsEventAndSaysSoButSearchesEverywhereForOneThatIsNotThere()
      throws Exception {
    String first = pipeline.pay("april", "ann").getFirst().toString();
    pipeline.sql(
        """
        INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload)
        SELECT gen_random_uuid(), 'employee', 'ann', 'Paid', '{}' FROM generate_series(1, 10500)
        """);
    assertThat(pipeline.startRelay().settle().json().at("/events").asInt()).isEqualTo(10_501);
    JsonNode history = pipeline.json("trace", "--key", "ann").json();
    assertThat(history.at("/earlier").asInt()).isEqualTo(9_501);
    assertThat(history.at("/readToEnd").asBoolean()).isTrue();
    Answer early = pipeline.run("trace", first);
    assertThat(early.out()).contains("not read to its end");
    assertThat(early.exitCode()).isZero();

    pipeline.sql(
        "UPDATE waybill.outbox SET created_at = now() + interval '5 minutes' WHERE id = '"
            + first
            + "'");
    assertThat(
            pipeline
                .json("trace", "--key", "ann", "--since", Instant.now().toString())
                .list("events", "journey/id"))
        .containsExactly(first);
    Answer skewed = pipeline.run("trace", first);
    assertThat(skewed.out())
        .containsPattern("Kafka +arrived")
        .doesNotContain("not read to its end");
  }

  @Test
  void doesNotPassARangeThatCleanUpHasReached() throws Exception {
    assertThat(pipeline.json("verify", "--since", "40d").exitCode()).isZero();

    pipeline.sql("UPDATE waybill.schema_history SET installed_on = now() - interval '90 days'");

    Answer cleanedUp = pipeline.json("verify", "--since", "40d");
    assertThat(cleanedUp.list("unchecked", "name")).containsExactly("outbox");
    assertThat(cleanedUp.exitCode()).isEqualTo(2);
    assertThat(pipeline.json("verify", "--since", "29d").exitCode()).isZero();
    assertThat(pipeline.json("verify", "--waybill.relay.retention=0").exitCode()).isEqualTo(2);
  }

  @Test
  void callsAnEventThatACompactedTopicLacksTooOld() throws Exception {
    UUID replaced = pipeline.pay("april", "ann", "ann").getFirst();
    pipeline.startRelay().settle();
    pipeline.removeThrough(pipeline.read(pipeline.topic, 2).getFirst());
    var compact =
        new AlterConfigOp(new ConfigEntry("cleanup.policy", "compact"), AlterConfigOp.OpType.SET);
    var topic = new ConfigResource(ConfigResource.Type.TOPIC, pipeline.topic);
    pipeline.admin.incrementalAlterConfigs(Map.of(topic, List.of(compact))).all().get();

    Answer compacted = pipeline.until(answer -> answer.exitCode() == 2, "verify");

    assertThat(compacted.findings()).containsExactly("TOO_OLD Kafka " + replaced);
  }

  @Test
  @Tag("slow")
  void doesNotPassWhileAnOpenTransactionHidesADuplicate() throws Exception {
    UUID id = pipeline.pay("april", "ann").getFirst();
    pipeline.startRelay().settle();
    var sent = pipeline.read(pipeline.topic, 1).getFirst();
    Map<String, Object> settings =
        Map.of("bootstrap.servers", pipeline.kafka, "transactional.id", pipeline.prefix);
    try (var writer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      writer.initTransactions();
      writer.beginTransaction();
      writer
          .send(
              new ProducerRecord<>(pipeline.topic, null, sent.key(), sent.value(), sent.headers()))
          .get();

      Answer hidden = pipeline.json("verify");
      assertThat(hidden.list("unchecked", "name")).containsExactly(pipeline.topic);
      assertThat(hidden.exitCode()).isEqualTo(2);

      writer.commitTransaction();
    }
    assertThat(pipeline.json("verify").findings()).containsExactly("DUPLICATED Kafka " + id);
  }
}
