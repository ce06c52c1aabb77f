package dev.waybill.relay.protocol;

import dev.waybill.events.Topics;
import dev.waybill.store.OutboxRow;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One term of leadership: take over, repair if the slot is in doubt, then stream. Any failure ends
 * the term, so nothing here retries, and all recovery is the next takeover.
 */
public final class Leader {
  /** Keeps a position well under Kafka's default limit for a record. */
  private static final int MAX_RANGES = 10_000;

  private static final long TICK_NANOS = Duration.ofSeconds(1).toNanos();
  private static final Duration IDLE_WAIT = Duration.ofMillis(100);
  private static final Duration WAIT_FOR_COMMIT = Duration.ofMillis(2);
  private static final long MIN_BATCH_BYTES = 256 * 1024;
  private static final long MAX_BATCH_BYTES = 16 * 1024 * 1024;

  private final Source source;
  private final Publisher publisher;
  private final Observer observer;
  private final Topics topics;
  private final int maxEvents;

  /** Always what Kafka has committed. */
  private Position position;

  private long batchBytes = MIN_BATCH_BYTES;
  private long confirmable;
  private long nextTick;
  private Silence silence = new Silence();
  private Source.@Nullable Heartbeat awaited;
  private boolean retrying;

  /** Takes over. The caller holds the lock. */
  public Leader(
      Source source,
      Broker broker,
      Holding holding,
      Observer observer,
      Topics topics,
      int maxEvents) {
    Takeover.Start start = Takeover.take(source, broker, holding);
    this.position = start.position();
    this.publisher = new Publisher(broker, holding, observer, start.lastStamp());
    this.source = source;
    this.observer = observer;
    this.topics = topics;
    this.maxEvents = maxEvents;
    this.nextTick = observer.nanoTime();
  }

  /** Returns when the observer says to stop, and throws when the term is lost. */
  public void lead() {
    Optional<String> doubt = source.doubt();
    Position.Begun begun = position.begun();
    if (doubt.isPresent()) {
      repair(doubt.get());
    } else if (begun != null && begun.repair()) {
      observer.repairing("an earlier repair was cut short");
      finishFromTable();
    }
    if (!observer.stopping()) {
      try (Feed stream = source.stream()) {
        relay(stream, true);
      }
    }
  }

  private void repair(String cause) {
    observer.repairing(cause);
    source.distrust();
    // First, because it outwaits a begun transaction that is committed but not yet visible.
    Transactions missed = source.rebuildSlot();
    finishFromTable();
    if (!observer.stopping()) {
      position = publisher.publish(List.of(), position.beginRepair(missed));
      // A crash before this makes yet another slot; after it, the next leader finishes the scan.
      source.trust(position.number());
      finishFromTable();
    }
  }

  private void finishFromTable() {
    Position.Begun begun = position.begun();
    if (begun != null) {
      try (Feed scan = source.scan(begun, position.relayed())) {
        relay(scan, false);
      }
    }
  }

  private void relay(Feed feed, boolean streaming) {
    silence = new Silence();
    OutboxRow uncommitted = null;
    while (!observer.stopping()) {
      Batch batch = collect(feed, uncommitted);
      uncommitted = batch.uncommitted();
      if (!batch.isEmpty()) {
        commit(batch, streaming);
      }
      if (batch.ended()) {
        return;
      }
      if (observer.nanoTime() - nextTick >= 0) {
        tick(feed, streaming);
      }
      if (retrying) {
        Optional<Position> retried = publisher.retryDue(position);
        position = retried.orElse(position);
        retrying = retried.isPresent();
      }
    }
  }

  private Batch collect(Feed feed, @Nullable OutboxRow uncommitted) {
    Batch batch = new Batch(position, uncommitted, awaited, topics);
    Change change = feed.poll(retrying ? Duration.ZERO : IDLE_WAIT);
    while (change != null) {
      batch.add(change);
      if (!batch.hasRoom(maxEvents, batchBytes) || observer.nanoTime() - nextTick >= TICK_NANOS) {
        break;
      }
      // A row's commit is just behind it, and would otherwise cost a Kafka transaction of its own.
      change = feed.poll(change instanceof Change.Row ? WAIT_FOR_COMMIT : Duration.ZERO);
    }
    return batch;
  }

  private void commit(Batch batch, boolean streaming) {
    if (batch.hasUnknownCopy()) {
      source.noteCopiedRows();
      throw new IllegalStateException("Rows of other transactions were copied into the outbox");
    }
    if (streaming && batch.position().relayed().ranges() > MAX_RANGES) {
      source.distrust();
      throw new IllegalStateException(
          "A repair is needed: long transactions have left too many gaps in the position");
    }
    // A heartbeat goes to Kafka too, so that an idle leader notices an outage or a fence.
    if (batch.sawHeartbeat() || !batch.position().equals(position)) {
      if (streaming) {
        // Asked after the rows were read: if none could be missed until now, none before them was.
        requireNoDoubt();
      }
      long start = observer.nanoTime();
      position = publisher.publish(batch.deliveries(), batch.position());
      // A batch has to fit well within the lease, however slow the cluster is.
      boolean slow = observer.nanoTime() - start > TICK_NANOS;
      batchBytes =
          slow
              ? Math.max(MIN_BATCH_BYTES, batchBytes / 2)
              : Math.min(MAX_BATCH_BYTES, batchBytes * 2);
    }
    silence.broken();
    if (batch.sawHeartbeat()) {
      awaited = null;
    }
    observer.advanced();
    if (batch.lastCommit() != null) {
      confirmable = batch.lastCommit().endLsn();
      observer.reached(batch.lastCommit().time());
    }
  }

  private void tick(Feed feed, boolean streaming) {
    if (streaming) {
      // First, or the checkpoint could vouch for a slot that was swapped just as the stream began.
      requireNoDoubt();
    }
    // The database learns of an LSN before the slot does, so a slot beyond it is not the relay's.
    source.checkpoint(position, confirmable);
    if (streaming) {
      feed.confirm(confirmable);
      Source.Heartbeat heartbeat = source.heartbeat();
      awaited = awaited == null ? heartbeat : awaited;
    }
    silence.tick(source);
    retrying = true;
    nextTick = observer.nanoTime() + TICK_NANOS;
  }

  private void requireNoDoubt() {
    Optional<String> doubt = source.doubt();
    if (doubt.isPresent()) {
      throw new IllegalStateException("A repair is needed: " + doubt.get());
    }
  }
}
