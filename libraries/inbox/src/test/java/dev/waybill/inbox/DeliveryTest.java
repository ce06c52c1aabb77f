package dev.waybill.inbox;

import static dev.waybill.inbox.Ledger.CONSUMER;
import static dev.waybill.inbox.Stage.eventually;
import static dev.waybill.inbox.Stage.join;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.events.Envelope;
import dev.waybill.events.Event;
import dev.waybill.events.EventContext;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.util.ReflectionUtils;

class DeliveryTest {
  @RegisterExtension final Stage stage = new Stage();

  @Test
  void aPollIsOneTransactionAndARepeatedIdHasNoEffect() {
    var first = stage.posted("a", 1);
    stage.send(List.of(first, stage.posted("a", 2), first, stage.posted("b", 3)));
    stage.run(Ledger.InLists.class);
    stage.awaitNumbers(1, 2, 3);
    assertThat(stage.count("(SELECT DISTINCT written_in FROM ledger) t")).isOne();

    stage.send(List.of(first, stage.posted("a", 4)));

    stage.awaitNumbers(1, 2, 3, 4);
    assertThat(stage.count("waybill.processed_event WHERE consumer = 'ledger'")).isEqualTo(4);
    assertThat(stage.jdbc.queryForMap("SELECT event_type, topic FROM waybill.subscription"))
        .isEqualTo(Map.of("event_type", "Posted", "topic", stage.prefix + "Posted"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 299})
  void aRepeatInALargeBatchHasNoEffectWhetherItsFirstCameWithItOrBefore(int repeated) {
    var records =
        new ArrayList<>(IntStream.range(0, 300).mapToObj(n -> stage.posted("a", n)).toList());
    stage.send(records.getFirst());
    Ledger ledger = stage.run(Ledger.InLists.class);
    stage.awaitLedgerOf(1);
    records.add(records.get(repeated));

    stage.sendAtomically(records.subList(1, records.size()));

    stage.awaitLedgerOf(300);
    assertThat(ledger.calls).hasValue(2);
    assertThat(stage.count("waybill.processed_event")).isEqualTo(300);
  }

  @Test
  void pollsAreGatheredIntoOneBatchEvenIfTheLastOfThemIsFull() {
    int events = 3 * Intake.RECORDS_PER_POLL;
    stage.post(0, events, 7);

    Ledger ledger = stage.run(Ledger.InLists.class);

    stage.awaitLedgerOf(events);
    assertThat(ledger.calls).hasValue(1);
    assertThat(
            stage.count(
                "waybill.processed_event WHERE now() - event_time BETWEEN '0' AND '1 hour'"))
        .isEqualTo(events);
  }

  @Test
  void aBatchIsBoundedInUncompressedBytes() {
    String json = "{\"account\":\"a\",\"number\":%d,\"note\":\"" + "x".repeat(100_000) + "\"}";
    try (var producer = Stage.producer(Map.of("compression.type", "zstd"))) {
      IntStream.range(0, 350)
          .mapToObj(n -> producer.send(stage.event("Posted", "a", json.formatted(n))))
          .toList()
          .forEach(Stage::join);
    }

    stage.run(Ledger.InLists.class);

    stage.awaitLedgerOf(350);
    assertThat(
            stage.jdbc.queryForList(
                "SELECT count(*) FROM ledger GROUP BY written_in", Integer.class))
        .allMatch(events -> events <= Intake.RECORDS_PER_POLL);
  }

  @Test
  void aConsumerThatHasReadNothingStillShowsInItsGroup() {
    stage.topic("Posted", 1);

    stage.run(Ledger.InLists.class);

    eventually(() -> assertThat(groupOffsets()).containsExactly("0 waybill:ledger"));
  }

  @Test
  void findsATopicThatIsCreatedLaterAndSeesOnlyCommittedRecords() {
    stage.run(Ledger.OneByOne.class);
    try (var producer = Stage.producer(Map.of("transactional.id", stage.prefix))) {
      producer.initTransactions();
      producer.beginTransaction();
      join(producer.send(stage.posted("a", 1)));
      producer.abortTransaction();
      producer.beginTransaction();
      join(producer.send(stage.posted("a", 2)));
      producer.commitTransaction();
    }

    stage.awaitNumbers(2);
    eventually(
        () -> assertThat(stage.count("waybill.consumer_offset WHERE next_offset = 4")).isOne());
    eventually(() -> assertThat(groupOffsets()).containsExactly("4 waybill:ledger"));
  }

  @Test
  void commitsThatNeverReachKafkaAndARenamedClassRepeatNothing() {
    stage.post(0, 50, 5);
    stage.run(Ledger.OneByOne.class, DropsKafkaCommits.class);
    stage.awaitLedgerOf(50);
    stage.stopAll();
    assertThat(groupOffsets()).isEmpty();

    stage.post(50, 60, 5);
    stage.run(Ledger.InLists.class);

    stage.awaitLedgerOf(60);
  }

  @Test
  void aDatabaseThatWentBackIsBroughtUpToDate() {
    stage.post(0, 10, 2);
    stage.run(Ledger.InLists.class);
    stage.awaitLedgerOf(10);

    stage.jdbc.execute(
        """
        UPDATE waybill.consumer_offset SET next_offset = 0, furthest = 0;
        DELETE FROM waybill.processed_event; DELETE FROM ledger
        """);
    stage.post(10, 12, 2);

    stage.awaitLedgerOf(12);
  }

  @Test
  void aSlowHandlerCommitsAsItGoesAndFinishesThoughItOutlastsThePollInterval() {
    stage.set("waybill.inbox.kafka.max.poll.interval.ms", "1000");
    Ledger ledger = stage.run(Ledger.OneByOne.class);
    ledger.afterWriting = _ -> ledger.jdbc.execute("SELECT pg_sleep(0.1)");

    stage.post(0, 35, 3);

    stage.awaitLedgerOf(35);
    assertThat(ledger.calls).hasValue(35);
    assertThat(stage.count("(SELECT DISTINCT written_in FROM ledger) t")).isGreaterThan(3);
  }

  @Test
  void oneListTakesTheTypesOfASealedInterfaceInOrderAndOtherTypesArePassedOver() {
    String topic = stage.topic("Door", 1);
    stage.set("waybill.topics.routes.Opened", topic).set("waybill.topics.routes.Closed", topic);
    stage.send(
        Stream.of("Opened", "Painted", "Closed", "Opened")
            .map(type -> stage.event("Door", "front", "{}", "ce_type", type))
            .toList());

    Porter porter = stage.run(Porter.class);

    eventually(() ->
        assertThat(porter.lists)
            .containsExactly(List.of(new Opened(), new Closed(), new Opened())));
  }

  @Test
  void theHandledEventIsTheContextOfWhatItsHandlerPublishes() {
    UUID id = UUID.randomUUID();
    String[] shared = {"ce_correlationid", "run-7", "traceparent", "00-ab-cd-01"};
    var posted = stage.posted("a", 1, shared);
    posted.headers().add("ce_id", id.toString().getBytes(UTF_8));
    stage.send(
        List.of(
            posted,
            stage.event("Opened", "a", "{}", shared),
            stage.event("Opened", "b", "{}", shared)));

    Witness witness = stage.run(Witness.class);

    eventually(() ->
        assertThat(witness.inherited)
            .containsExactlyInAnyOrder(
                Map.of(
                    "ce_correlationid",
                    "run-7",
                    "traceparent",
                    "00-ab-cd-01",
                    "ce_causationid",
                    id.toString()),
                Map.of("ce_correlationid", "run-7", "traceparent", "00-ab-cd-01")));
  }

  private List<String> groupOffsets() {
    var offsets = Stage.ADMIN.listConsumerGroupOffsets(stage.prefix + CONSUMER);
    return join(offsets.partitionsToOffsetAndMetadata()).values().stream()
        .map(committed -> committed.offset() + " " + committed.metadata())
        .toList();
  }

  sealed interface Door {}

  @Event(name = "Opened")
  record Opened() implements Door {}

  @Event(name = "Closed")
  record Closed() implements Door {}

  static class Porter {
    final List<List<Door>> lists = new CopyOnWriteArrayList<>();

    @Handler(consumer = "porter")
    void on(List<Envelope<Door>> events) {
      lists.add(events.stream().map(Envelope::event).toList());
    }
  }

  static class Witness {
    final List<Map<String, String>> inherited = new CopyOnWriteArrayList<>();

    @Handler(consumer = "witness")
    void on(Envelope<Posted> event) {
      inherited.add(EventContext.current().inheritedHeaders());
    }

    @Handler(consumer = "witness")
    void on(List<Opened> events) {
      inherited.add(EventContext.current().inheritedHeaders());
    }
  }

  static class DropsKafkaCommits implements InboxKafkaCustomizer {
    @Override
    @SuppressWarnings("unchecked")
    public void customize(String consumer, DefaultKafkaConsumerFactory<byte[], byte[]> factory) {
      factory.addPostProcessor(real ->
          (Consumer<byte[], byte[]>)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {Consumer.class},
                  (_, method, arguments) ->
                      method.getName().startsWith("commit")
                          ? null
                          : ReflectionUtils.invokeMethod(method, real, arguments)));
    }
  }
}
