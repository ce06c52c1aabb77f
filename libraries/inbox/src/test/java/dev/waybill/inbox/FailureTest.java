package dev.waybill.inbox;

import static dev.waybill.inbox.Ledger.CONSUMER;
import static dev.waybill.inbox.Stage.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class FailureTest {
  private static final String PAY = "31415.92";

  @RegisterExtension final Stage stage = new Stage();

  @ParameterizedTest
  @ValueSource(classes = {Ledger.OneByOne.class, Ledger.InLists.class})
  void aPoisonEventAmongTwoThousandHoldsOnlyItsKeyAndTwoRetriesHaveOneEffect(
      Class<Ledger> handler, CapturedOutput output) {
    Ledger ledger = stage.run(handler);
    var marked = new AtomicLong();
    ledger.beforeFirstCall =
        () ->
            marked.set(
                ledger.jdbc.queryForObject(
                    "SELECT count(*) FROM waybill.processed_event", Long.class));
    ledger.failOn(1000, () -> new IllegalStateException(PAY, new SQLException(PAY, "23514")));

    stage.sendAtomically(
        IntStream.range(0, 2000).mapToObj(n -> stage.posted("a" + n % 100, n)).toList());

    Inbox.ParkedEvent parked = stage.awaitParked();
    assertThat(marked).as("the first batch").hasValue(2000);
    stage.awaitLedgerOf(1990);
    assertThat(stage.count("ledger WHERE account = 'a0'")).isEqualTo(10);
    assertThat(stage.status())
        .isEqualTo(new Inbox.ConsumerStatus(CONSUMER, Inbox.State.RUNNING, null, 10, 1));
    assertThat(parked.key()).isEqualTo("a0");
    assertThat(parked.attempts()).isEqualTo(3);
    assertThat(parked.cause()).contains("IllegalStateException", "23514").doesNotContain(PAY);
    assertThat(output).contains(parked.id().toString()).doesNotContain(PAY);

    ledger.mend();
    assertThat(stage.inbox().retry(CONSUMER, parked.id(), "ann")).isTrue();
    stage.inbox().retry(CONSUMER, parked.id(), "bob");

    stage.awaitLedgerOf(2000);
    assertThat(stage.inbox().retry(CONSUMER, parked.id(), "bob")).isFalse();
    assertThat(stage.status().held()).isZero();
  }

  @Test
  void aRetryThatIsBackingOffSurvivesARestart() {
    stage.set("waybill.inbox.consumers.ledger.backoff.initial", "5m");
    stage.run(Ledger.OneByOne.class).failOn(1, IllegalStateException::new);
    stage.post(0, 4, 2);
    stage.awaitNumbers(0, 2);
    eventually(() -> assertThat(stage.status().held()).isEqualTo(2));
    stage.stopAll();

    stage.run(Ledger.OneByOne.class);
    stage.post(5, 7, 2);
    stage.awaitNumbers(0, 2, 6);
    assertThat(
            stage.count(
                "waybill.held WHERE status = 'retrying' AND attempts = 1 AND due_at > now() + '3"
                    + " min'"))
        .isOne();
    stage.jdbc.update("UPDATE waybill.held_key SET due_at = now()");

    stage.awaitNumbers(0, 2, 6, 1, 3, 5);
  }

  @Test
  void tenThousandEventsBehindOneKeyDrainInBatches() {
    Ledger ledger = stage.run(Ledger.InLists.class);
    ledger.failOn(0, () -> new NotRetryableException("No such account"));
    stage.post(0, 10_000, 1);
    eventually(() -> assertThat(stage.status().held()).isEqualTo(10_000));
    assertThat(stage.awaitParked())
        .extracting(
            Inbox.ParkedEvent::cause, Inbox.ParkedEvent::attempts, Inbox.ParkedEvent::behind)
        .containsExactly("No such account", 1, 9999L);

    ledger.mend();
    assertThat(stage.inbox().retryAll(CONSUMER, "ann")).isOne();

    stage.awaitLedgerOf(10_000);
    assertThat(stage.count("(SELECT DISTINCT written_in FROM ledger) t")).isLessThan(20);
  }

  @Test
  void anUndecodableRecordIsParkedOnceWithItsBytesAndCanBeDiscarded(CapturedOutput output) {
    String broken = "{\"number\":\"" + PAY + "\0";
    var record = stage.event("Posted", "a\0", broken, "note", null);
    stage.send(
        List.of(record, stage.event("Posted", "a\0", "{\"number\":1}"), stage.posted("b", 2)));
    stage.run(Ledger.OneByOne.class);
    Inbox.ParkedEvent parked = stage.awaitParked();

    stage.jdbc.update("UPDATE waybill.consumer_offset SET next_offset = 0");
    stage.send(List.of(record, stage.posted("b", 3)));
    stage.awaitNumbers(2, 3);
    assertThat(stage.status().held()).isEqualTo(2);
    stage.inbox().retry(CONSUMER, parked.id(), "ann");
    assertThat(stage.awaitParked().cause()).startsWith("Cannot read");
    assertThatThrownBy(() -> stage.inbox().discard(CONSUMER, parked.id(), "ann", " "))
        .hasMessageContaining("needs a reason");

    stage.inbox().discard(CONSUMER, parked.id(), "ann", "Sent in error");

    stage.awaitNumbers(2, 3, 1);
    stage.send(List.of(record, stage.event("Posted", "a\0", "{\"number\":4}")));
    stage.awaitNumbers(2, 3, 1, 4);
    assertThat(stage.jdbc.queryForObject("SELECT value FROM waybill.discarded_event", byte[].class))
        .isEqualTo(broken.getBytes(UTF_8));
    assertThat(
            stage.count("waybill.operator_action WHERE actor = 'ann' AND reason = 'Sent in error'"))
        .isOne();
    assertThat(output).doesNotContain(PAY);
  }

  @Test
  void aSwallowedSqlErrorDoesNotPassForSuccess() {
    stage.set("waybill.inbox.consumers.ledger.not-retryable[0]", SQLException.class.getName());
    Ledger ledger = stage.run(Ledger.OneByOne.class);
    ledger.afterWriting =
        event -> {
          if (event.number() == 2) {
            assertThatThrownBy(() -> ledger.jdbc.execute("SELECT 1 / 0")).isNotNull();
          }
        };

    stage.post(0, 5, 5);

    stage.awaitNumbers(0, 1, 3, 4);
    assertThat(stage.awaitParked())
        .extracting(Inbox.ParkedEvent::key, Inbox.ParkedEvent::attempts)
        .containsExactly("a2", 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"53200", "53400", "25006", "58P01"})
  void anSqlStateThatOneEventCanCauseIsNoOutage(String state) {
    stage
        .run(Ledger.OneByOne.class)
        .failOn(0, () -> new IllegalStateException(new SQLException("", state)));
    stage.post(0, 2, 2);
    assertThat(stage.awaitParked().cause()).contains(state);
    stage.awaitNumbers(1);
  }

  @Test
  void metersCountByConsumer() {
    stage.run(Ledger.InLists.class).failOn(1, IllegalStateException::new);
    var registry = new SimpleMeterRegistry();
    stage.bean(MeterBinder.class).bindTo(registry);
    var twice = stage.posted("b", 3);

    stage.send(List.of(stage.posted("a", 1), stage.posted("a", 2), twice, twice));

    eventually(() ->
        assertThat(registry.getMeters())
            .extracting(meter ->
                meter.getId().getName().replace("waybill.inbox.", "")
                    + " "
                    + (int) meter.measure().iterator().next().getValue())
            .containsExactlyInAnyOrder(
                "processed 1",
                "duplicates 1",
                "skipped 0",
                "failures 3",
                "held 2",
                "parked 1",
                "halted 0",
                "waiting 0",
                "stopped 0"));
    assertThat(registry.getMeters())
        .allMatch(meter -> meter.getId().getTags().toString().equals("[tag(consumer=ledger)]"));
  }
}
