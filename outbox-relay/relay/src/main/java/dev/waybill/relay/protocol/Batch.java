package dev.waybill.relay.protocol;

import dev.waybill.events.Topics;
import dev.waybill.store.Message;
import dev.waybill.store.OutboxRow;
import dev.waybill.store.held.Delivery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes that go into one Kafka transaction, and the position after them. */
final class Batch {
  /** About what an event's objects take on the heap, beyond its bytes. */
  private static final int EVENT_OVERHEAD = 300;

  private final Topics topics;
  private final List<Delivery> deliveries = new ArrayList<>();
  private Position position;
  private long bytes;
  private int changes;
  private @Nullable OutboxRow uncommitted;
  private Change.@Nullable Commit lastCommit;
  private boolean ended;
  private @Nullable String needsRepair;

  /**
   * {@code uncommitted} is the last row that the previous batch read, if its commit has not come.
   */
  Batch(Position position, @Nullable OutboxRow uncommitted, Topics topics) {
    this.position = position;
    this.uncommitted = uncommitted;
    this.topics = topics;
  }

  void add(Change change) {
    changes++;
    if (change instanceof Change.Row added) {
      add(added.row(), added.copied());
    } else if (change instanceof Change.Commit commit) {
      lastCommit = commit;
      if (uncommitted != null) {
        position = position.afterCommitOf(uncommitted);
        if (position.relayed().in(uncommitted.run()).ranges() > Leader.MAX_RANGES) {
          needsRepair = "many long transactions have left the position with too many gaps";
        }
        uncommitted = null;
      }
    } else {
      position = position.finish();
      ended = true;
    }
  }

  private void add(OutboxRow row, boolean copied) {
    if (copied) {
      if (!position.covers(row)) {
        needsRepair = "rows from another transaction were copied into the outbox";
      }
      return;
    }
    uncommitted = row;
    if (position.covers(row)) {
      return;
    }
    position = position.after(row);
    String type = null;
    String topic = "";
    for (Message message : row.messages()) {
      if (!message.type().equals(type)) {
        type = message.type();
        topic = Routing.topicOf(topics, type);
      }
      deliveries.add(new Delivery(topic, message));
      bytes += message.size() + EVENT_OVERHEAD;
    }
  }

  boolean hasRoom(int maxEvents, long maxBytes) {
    return !ended
        && needsRepair == null
        && deliveries.size() < maxEvents
        && bytes < maxBytes
        && changes < 100_000;
  }

  boolean isEmpty() {
    return changes == 0;
  }

  List<Delivery> deliveries() {
    return deliveries;
  }

  Position position() {
    return position;
  }

  @Nullable OutboxRow uncommitted() {
    return uncommitted;
  }

  Change.@Nullable Commit lastCommit() {
    return lastCommit;
  }

  boolean ended() {
    return ended;
  }

  @Nullable String needsRepair() {
    return needsRepair;
  }
}
