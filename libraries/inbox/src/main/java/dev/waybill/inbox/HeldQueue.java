package dev.waybill.inbox;

import dev.waybill.inbox.RetryPolicy.Verdict;
import dev.waybill.store.held.Delivery;
import dev.waybill.store.held.HeldEvent;
import dev.waybill.store.held.HeldEvents;
import dev.waybill.store.held.HeldKey;
import dev.waybill.store.held.HeldLookup;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** One consumer's share of the store's held events, in the current Spring transaction. */
final class HeldQueue {

  private final InboxDatabase database;
  private final HeldEvents events;
  private final HeldLookup lookup;

  HeldQueue(InboxDatabase database, String consumer) {
    this.database = database;
    this.events = new HeldEvents(consumer);
    this.lookup = new HeldLookup(consumer);
  }

  boolean isEmpty() {
    return database.query(events::isEmpty);
  }

  boolean hasWork() {
    return database.query(lookup::hasWork);
  }

  HeldLookup.Counts counts() {
    return database.query(lookup::counts);
  }

  Set<HeldKey> keysAmong(List<Received> batch) {
    return database.query(
        c -> events.among(c, batch.stream().map(e -> e.delivery().key()).toList()));
  }

  Set<UUID> idsAmong(List<Received> batch) {
    return database.query(c -> lookup.holding(c, batch.stream().map(Received::id).toList()));
  }

  void hold(List<Delivery> deliveries) {
    run(c -> events.hold(c, deliveries, null));
  }

  void fail(Collection<HeldKey> keys, Verdict verdict) {
    run(c -> events.fail(c, keys, verdict.cause(), verdict.retryAfter()));
  }

  List<HeldEvent> due(int max) {
    return database.query(c -> events.due(c, max, ConsumerSettings.BYTES_PER_BATCH));
  }

  boolean isUnchanged(HeldEvent event) {
    return database.query(c -> lookup.isUnchanged(c, event));
  }

  void release(List<HeldEvent> delivered) {
    run(c -> events.release(c, delivered.stream().mapToLong(HeldEvent::position).toArray()));
  }

  void discardAsAsked() {
    run(events::discardAsAsked);
  }

  void clear() {
    run(events::clear);
  }

  private void run(Change change) {
    database.query(connection -> {
      change.apply(connection);
      return true;
    });
  }

  private interface Change {
    void apply(Connection connection) throws SQLException;
  }
}
