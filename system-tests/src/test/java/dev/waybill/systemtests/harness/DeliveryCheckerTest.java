package dev.waybill.systemtests.harness;

import static dev.waybill.systemtests.harness.Findings.Kind.ALTERED;
import static dev.waybill.systemtests.harness.Findings.Kind.DUPLICATED;
import static dev.waybill.systemtests.harness.Findings.Kind.INVENTED;
import static dev.waybill.systemtests.harness.Findings.Kind.LOST;
import static dev.waybill.systemtests.harness.Findings.Kind.REORDERED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.store.OutboxEvent;
import dev.waybill.systemtests.harness.DeliveryChecker.Committed;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryCheckerTest {
  private static final int MARK = 7;
  private static final Map<String, Committed> FIVE = Map.of("key-0", new Committed(5, 5 * MARK));

  private final LedgerEvents events = new LedgerEvents("Test");
  private final DeliveryChecker checker = new DeliveryChecker(events::identify);

  @Test
  void findsNothingInAnExactDelivery() {
    deliver(1, 2, 3, 4);
    assertThat(checker.hasReached(FIVE)).isFalse();
    deliver(5);
    assertThat(checker.hasReached(FIVE)).isTrue();
    assertThat(checker.findings(FIVE).counts()).isEmpty();
  }

  @Test
  void namesEventsLostInTheMiddleAndAtTheEnd() {
    deliver(1, 4);
    assertThat(checker.findings(FIVE).counts()).isEqualTo(Map.of(LOST, 3L));
    assertThatThrownBy(() -> checker.findings(FIVE).requireNone("Run"))
        .hasMessageStartingWith("Run: 3 lost [key-0 #2-3, key-0 #5], 0 duplicated");
  }

  @Test
  void missesAKeyOfWhichNothingCame() {
    assertThat(checker.findings(FIVE).counts()).isEqualTo(Map.of(LOST, 5L));
  }

  @Test
  void findsDuplicates() {
    deliver(1, 2, 3, 2, 3, 4, 5, 5);
    assertThat(checker.findings(FIVE).counts()).isEqualTo(Map.of(DUPLICATED, 3L));
  }

  @Test
  void tellsALateEventFromALostOrRepeatedOne() {
    deliver(1, 5, 3, 3, 2);
    assertThat(checker.findings(FIVE).counts())
        .isEqualTo(Map.of(REORDERED, 2L, DUPLICATED, 1L, LOST, 1L));
  }

  @Test
  void findsASequenceThatFalls() {
    deliverLastAs(record -> replace(record, "ce_sequence", "000"));
    assertThat(checker.findings(FIVE).counts()).isEqualTo(Map.of(REORDERED, 1L));
  }

  @Test
  void findsEventsThatWereRolledBackOrNeverWritten() {
    deliver(1, 2, LedgerEvents.DOOMED, 3, 4, 5, 8);
    checker.accept(record(events.event(3, 1, 50, MARK), 1));
    checker.accept(new ConsumerRecord<>(events.topic(0), 0, 0, "key-0", new byte[0]));
    assertThat(checker.findings(FIVE).counts()).isEqualTo(Map.of(INVENTED, 4L));
  }

  @Test
  void findsAnUncommittedEventInThePlaceOfItsSuccessor() {
    deliver(1, 2, 3, 4);
    checker.accept(record(events.event(0, 5, 50, MARK + 1), 5));
    assertThat(checker.findings(FIVE).counts()).isEqualTo(Map.of(INVENTED, 1L));
  }

  @Test
  void findsOneChangedByte() {
    deliverLastAs(record -> record.value()[30] ^= 1);
    assertThat(checker.findings(FIVE).counts()).isEqualTo(Map.of(ALTERED, 1L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ce_id", "ce_type", "ce_time", "ce_source", "content-type"})
  void findsAMissingHeader(String name) {
    deliverLastAs(record -> record.headers().remove(name));
    assertThat(checker.findings(FIVE).counts()).isEqualTo(Map.of(ALTERED, 1L));
  }

  private void deliverLastAs(Consumer<ConsumerRecord<String, byte[]>> change) {
    deliver(1, 2, 3, 4);
    var last = record(events.event(0, 5, 50, MARK), 5);
    change.accept(last);
    checker.accept(last);
  }

  private void deliver(long... numbers) {
    for (long number : numbers) {
      checker.accept(record(events.event(0, number, 50, MARK), number));
    }
  }

  private static ConsumerRecord<String, byte[]> record(OutboxEvent event, long number) {
    var record =
        new ConsumerRecord<>("outbox.event." + event.type(), 0, 0, event.key(), event.payload());
    Map.of(
            "id",
            event.id().toString(),
            "ce_id",
            event.id().toString(),
            "ce_specversion",
            "1.0",
            "ce_source",
            "/account",
            "ce_type",
            event.type(),
            "ce_time",
            "2026-04-30T12:00:00Z",
            "ce_sequence",
            "%03d".formatted(number),
            "content-type",
            "application/json")
        .forEach((name, value) -> replace(record, name, value));
    return record;
  }

  private static void replace(ConsumerRecord<?, ?> record, String header, String value) {
    record.headers().remove(header).add(header, value.getBytes(UTF_8));
  }
}
