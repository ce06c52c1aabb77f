package dev.waybill.relay.protocol;

import dev.waybill.events.Topics;
import dev.waybill.store.Message;
import dev.waybill.store.MessageFactory;
import dev.waybill.store.OutboxRow;
import dev.waybill.store.held.Delivery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The changes that go into one Kafka transaction, and the position after them. */
final class Batch {
  /** About what an event's objects take on the heap, beyond its bytes. */
  private static final int EVENT_OVERHEAD = 300;

  private static final int FEW_RANGES = 3;

  /** Each partition costs Kafka a write and a marker, which takes enough events to be worth it. */
  private static final int TOPICS_PER_LIMIT = 50;

  private final Topics topics;
  private final List<Delivery> deliveries = new ArrayList<>();
  private final Set<String> topicsMet = new HashSet<>();
  private final MessageFactory factory = new MessageFactory();
  private Position position;
  private long bytes;
  private int changes;
  private @Nullable OutboxRow uncommitted;
  private Change.@Nullable Commit lastCommit;
  private boolean ended;
  private boolean hasUnknownCopy;
  private boolean sawHeartbeat;
  private final Source.@Nullable Heartbeat awaited;

  /**
   * {@code uncommitted} is the last row that the previous batch read, if its commit has not come.
   */
  Batch(
      Position position,
      @Nullable OutboxRow uncommitted,
      Source.@Nullable Heartbeat awaited,
      Topics topics) {
    this.awaited = awaited;
    this.position = position;
    this.uncommitted = uncommitted;
    this.topics = topics;
  }

  void add(Change change) {
    changes++;
    switch (change) {
      case Change.Row(OutboxRow row, boolean copied) -> add(row, copied);
      case Change.Commit commit -> add(commit);
      case Change.End() -> {
        position = position.finish();
        ended = true;
      }
    }
  }

  private void add(Change.Commit commit) {
    lastCommit = commit;
    if (uncommitted != null) {
      position = position.afterCommitOf(uncommitted);
      uncommitted = null;
    }
    if (awaited != null && (int) awaited.xid() == commit.xid()) {
      sawHeartbeat = true;
      if (awaited.ended().byRun().keySet().stream()
          .anyMatch(run -> position.relayed().in(run).ranges() > FEW_RANGES)) {
        // A row's snapshot is cut short, and cannot see past a dozen long transactions.
        position = position.past(awaited.ended());
      }
    }
  }

  private void add(OutboxRow row, boolean copied) {
    if (copied) {
      hasUnknownCopy |= !position.covers(row);
      return;
    }
    uncommitted = row;
    if (position.covers(row)) {
      return;
    }
    position = position.after(row);
    String type = null;
    String topic = "";
    for (Message message : factory.messages(row)) {
      if (!message.type().equals(type)) {
        type = message.type();
        topic = Routing.topicOf(topics, type);
        topicsMet.add(topic);
      }
      deliveries.add(new Delivery(topic, message));
      bytes += message.size() + EVENT_OVERHEAD;
    }
  }

  boolean hasRoom(int maxEvents, long maxBytes) {
    return !ended
        && !hasUnknownCopy
        && deliveries.size() < maxEvents * (1L + topicsMet.size() / TOPICS_PER_LIMIT)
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

  boolean hasUnknownCopy() {
    return hasUnknownCopy;
  }

  boolean sawHeartbeat() {
    return sawHeartbeat;
  }
}
