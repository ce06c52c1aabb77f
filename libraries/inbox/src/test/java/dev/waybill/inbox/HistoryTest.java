package dev.waybill.inbox;

import static dev.waybill.inbox.Ledger.CONSUMER;
import static dev.waybill.inbox.Stage.eventually;
import static dev.waybill.inbox.Stage.join;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class HistoryTest {
  @RegisterExtension final Stage stage = new Stage();

  @Test
  void aPrunedEventIsNeverAppliedTwiceAndHoldsUpNoKey() {
    stage.set("waybill.inbox.prune-interval", "100ms");
    String longAgo = Instant.now().minus(Duration.ofDays(40)).toString();
    var old = stage.posted("a", 1, "ce_time", longAgo);
    stage.send(List.of(old, stage.posted("a", 2)));
    stage.run(Ledger.OneByOne.class);
    stage.awaitNumbers(1, 2);
    stage.jdbc.update("UPDATE waybill.processed_event SET processed_at = event_time");
    eventually(() -> assertThat(stage.count("waybill.processed_event")).isOne());

    stage.jdbc.update("UPDATE waybill.consumer_offset SET next_offset = 0");
    assertThat(stage.awaitParked().cause()).isEqualTo(Triage.TOO_OLD);
    var replay = stage.posted("a", 1, "ce_time", longAgo, "waybill_replay", "1");
    stage.send(List.of(old, replay, stage.posted("a", 3)));

    stage.awaitNumbers(1, 2, 3);
    assertThat(stage.status().parked()).isEqualTo(2);
    assertThat(stage.inbox().retryAll(CONSUMER, "ann")).isZero();
  }

  @Test
  void anOldBacklogIsNotMistakenForARedelivery() {
    stage.run(Ledger.OneByOne.class);
    stage.jdbc.update("UPDATE waybill.consumer SET pruned_through = now() + '1 day'");

    stage.send(List.of(stage.posted("a", 1), stage.posted("a", 2, "waybill_replay", "1")));

    stage.awaitNumbers(1);
    stage.inbox().retry(CONSUMER, stage.awaitParked().id(), "ann");
    stage.awaitNumbers(1, 2);
  }

  @Test
  void aRebuildReadsEverythingAgainOnce() {
    Ledger ledger = stage.run(Ledger.InLists.class);
    ledger.failOn(3, () -> new NotRetryableException("Bug"));
    stage.post(0, 10, 10);
    stage.awaitLedgerOf(9);
    ledger.mend();

    stage.inbox().rebuild(CONSUMER, () -> ledger.jdbc.update("DELETE FROM ledger"));

    stage.awaitNumbers(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    assertThat(stage.status().held()).isZero();
  }

  @Test
  void aNewOrRebuiltConsumerStopsAtLostEventsUntilThatIsAccepted(CapturedOutput output) {
    stage.post(0, 5, 1);
    expireBefore(3);
    Ledger ledger = stage.run(Ledger.InLists.class);

    acceptHalt("lost offsets 0 to 2", 0);
    stage.awaitNumbers(3, 4);
    assertThat(output).contains("Consumer 'ledger' has stopped");
    assertThat(stage.inbox().acceptLoss(CONSUMER)).isFalse();

    stage.inbox().rebuild(CONSUMER, () -> ledger.jdbc.update("DELETE FROM ledger"));
    acceptHalt("lost offsets 0 to 2", 0);
    stage.awaitNumbers(3, 4);
  }

  @Test
  void aConsumerThatFellBehindOrWhoseTopicWasReplacedStopsToo() {
    stage.post(0, 2, 1);
    stage.run(Ledger.InLists.class);
    stage.awaitNumbers(0, 1);
    stage.stopAll();
    stage.post(2, 5, 1);
    expireBefore(4);
    stage.run(Ledger.InLists.class);
    acceptHalt("lost offsets 2 to 3", 2);
    stage.awaitNumbers(0, 1, 4);
    stage.stopAll();

    stage.deleteTopic("Posted");
    stage.post(10, 20, 1);
    stage.run(Ledger.InLists.class);

    acceptHalt("deleted and created again", 3);
    stage.awaitLedgerOf(13);
  }

  private void acceptHalt(String reason, int rowsMeanwhile) {
    eventually(() -> assertThat(stage.status().state()).isEqualTo(Inbox.State.HALTED));
    assertThat(stage.status().reason()).contains(reason);
    assertThat(stage.numbers()).hasSize(rowsMeanwhile);
    assertThat(stage.inbox().acceptLoss(CONSUMER)).isTrue();
  }

  private void expireBefore(long offset) {
    var partition = new TopicPartition(stage.topic("Posted", 1), 0);
    join(Stage.ADMIN.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(offset))).all());
  }
}
