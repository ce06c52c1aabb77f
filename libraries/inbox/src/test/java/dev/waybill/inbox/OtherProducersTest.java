package dev.waybill.inbox;

import static dev.waybill.inbox.Ledger.CONSUMER;
import static dev.waybill.inbox.Stage.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.events.Envelope;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OtherProducersTest {
  @RegisterExtension final Stage stage = new Stage();

  @Test
  void readsCloudEventsInBothModesWithIdsThatAreUniquePerSource() {
    String structured =
        """
        {"specversion":"1.0","type":"Posted","source":"/till","id":"%s","time":"2026-04-01T12:00:00Z",%s}\
        """;
    String mode = "application/cloudevents+json; charset=UTF-8";
    stage.send(
        List.of(
            stage.posted("a", 1, "ce_id", "7", "ce_source", "/till"),
            stage.posted("a", 2, "ce_id", "7", "ce_source", "/web"),
            stage.record(
                "Posted",
                "a",
                structured.formatted("7", "\"data\":{\"number\":1}"),
                "content-type",
                mode),
            stage.record(
                "Posted",
                "a",
                structured.formatted("8", "\"data\":{\"number\":3}"),
                "content-type",
                mode),
            stage.record(
                "Posted",
                "a",
                structured.formatted("9", "\"data_base64\":\"eyJudW1iZXIiOjR9\""),
                "content-type",
                mode)));

    stage.run(Ledger.OneByOne.class);

    stage.awaitNumbers(1, 2, 3, 4);
  }

  @Test
  void readsDebeziumsRouterWithEitherConverterAndRecordsWithNoHeaders() {
    stage.set("waybill.topics.routes.Posted", stage.topic("account", 1));
    String withSchema = "{\"schema\":{\"type\":\"string\"},\"payload\":%s}";
    var plain = stage.record("account", "a", "{\"number\":1}", "id", UUID.randomUUID().toString());
    stage.send(
        List.of(
            plain,
            plain,
            stage.record("account", "\"a\"", "\"{\\\"number\\\":2}\"", "id", "2"),
            stage.record(
                "account",
                withSchema.formatted("\"a\""),
                withSchema.formatted("\"{\\\"number\\\":3}\""),
                "id",
                "3"),
            stage.record(
                "account",
                "a",
                withSchema.formatted("{\"number\":4}"),
                "id",
                "4",
                "eventType",
                "Posted"),
            stage.record("account", "a", "{\"number\":0}", "id", "5", "eventType", "Closed"),
            stage.record("account", "a", "{\"number\":5}"),
            stage.record("account", "a", "{\"number\":6}")));

    stage.run(ByKafkaKey.class);

    stage.awaitNumbers(1, 2, 3, 4, 5, 6);
    assertThat(stage.count("ledger WHERE account = 'a'")).isEqualTo(6);
  }

  @Test
  void noRecordHoweverOddStopsItsPartition() {
    stage.send(
        List.of(
            stage.event("Posted", "tombstone", null),
            stage.event("Posted", null, "null"),
            stage.event("Posted", "k".repeat(20_000), ""),
            stage.posted("time", 0, "ce_time", "noon"),
            stage.record(
                "Posted",
                "wrapping",
                "[",
                "content-type",
                "application/cloudevents+json",
                "ce_type",
                "\0"),
            stage.posted("a", 1, "ce_time", "+999999999-01-01T00:00:00Z"),
            stage.posted("a", 2, "ce_time", "-999999999-01-01T00:00:00Z", "\0", "\0")));

    stage.run(Ledger.OneByOne.class);

    stage.awaitNumbers(1, 2);
    assertThat(stage.inbox().parked(CONSUMER, 9))
        .extracting(Inbox.ParkedEvent::cause)
        .zipSatisfy(
            List.of("tombstone", "null payload", "Cannot read", "ce_time", "wrapping"),
            (cause, expected) -> assertThat(cause).contains(expected));

    stage.stopAll();
    stage.set("waybill.inbox.consumers.ledger.skip-tombstones", "true").run(Ledger.OneByOne.class);
    stage.inbox().retryAll(CONSUMER, "ann");
    eventually(() ->
        assertThat(stage.status())
            .extracting(s -> s.held(), s -> s.parked())
            .containsExactly(4L, 4L));
  }

  static class ByKafkaKey extends Ledger {
    @Handler(consumer = CONSUMER)
    void on(Envelope<Posted> envelope) {
      write(List.of(new Posted(envelope.key(), envelope.event().number())));
    }
  }
}
