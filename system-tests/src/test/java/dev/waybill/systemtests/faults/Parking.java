package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import dev.waybill.store.held.OperatorRequests;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.LedgerEvents;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import dev.waybill.systemtests.harness.Writer;
import java.util.ArrayList;
import java.util.List;

/** Has a rig's relay park an event of one key, and release it. */
record Parking(Rig rig, Keys held) {

  /** In the middle of a bundle, with events of its own key and of every other on both sides. */
  OutboxEvent writeOversized() {
    limitRecordsTo(60_000);
    List<OutboxEvent> events = new ArrayList<>();
    rig.database()
        .commit(connection -> {
          events.addAll(rig.ledger().raise(connection, Keys.ALL, 1));
          events.addAll(rig.ledger().raise(connection, held, 1, 150_000));
          events.addAll(rig.ledger().raise(connection, Keys.ALL, 1));
          OutboxTable.append(connection, events);
        });
    return events.get(Keys.ALL.count());
  }

  /** Returns the cause. */
  String awaitParked() {
    String parked = "SELECT cause FROM waybill.held WHERE owner = 'relay' AND status = 'parked'";
    Wait.until("an event to be parked", () -> rig.database().finds(parked));
    String cause = rig.database().text(parked);
    assertThat(cause).doesNotContain(LedgerEvents.SECRET);
    return cause;
  }

  void raiseLimit() {
    limitRecordsTo(1_048_588);
  }

  void retry() {
    rig.database()
        .commit(connection ->
            assertThat(OperatorRequests.retry(connection, "relay", null, "test")).isPositive());
  }

  void raiseLimitAndRetry() {
    raiseLimit();
    retry();
    rig.write(Writer.MIXED, held);
    rig.assertPromisesKept();
    Wait.until("nothing to be held", () -> !rig.database().finds("SELECT FROM waybill.held"));
  }

  private void limitRecordsTo(int bytes) {
    String topic = rig.ledger().events().topic(held.first());
    new Brokers(rig).configure(topic, "max.message.bytes", Integer.toString(bytes));
  }
}
