package dev.waybill.inbox;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Looks at and steers this application's consumers. Every call goes to the database, and affects
 * all instances. An unknown consumer is an {@link IllegalArgumentException}.
 */
public interface Inbox {

  /** One entry for each consumer that is enabled in this process. */
  List<ConsumerStatus> status();

  /** The consumer's parked events, oldest first. */
  List<ParkedEvent> parked(String consumer, int limit);

  /**
   * Asks for a parked event to be tried again soon, with a fresh set of attempts. Those behind it
   * follow in order. Returns false if it is not the first of a held key, as after a retry that
   * worked.
   */
  boolean retry(String consumer, UUID eventId, String actor);

  /**
   * Retries the first event of every held key, except those that may be duplicates. Returns how
   * many.
   */
  int retryAll(String consumer, String actor);

  /**
   * Asks for a held event to be given up, which lets its key go on. The event, actor and reason
   * stay on record. Returns false if the event is not held.
   */
  boolean discard(String consumer, UUID eventId, String actor, String reason);

  /** Lets a halted consumer go on from what Kafka still has. Returns false if it was not halted. */
  boolean acceptLoss(String consumer);

  /**
   * Makes the consumer read its topics again from the start, forgetting what it has processed, held
   * and guarded. Blocks until no instance is in a handler, so it must not be called from one.
   *
   * @param reset empties the consumer's own tables, in the same transaction
   */
  void rebuild(String consumer, Runnable reset);

  /** What a consumer is doing in this process. */
  enum State {
    /** Reading, or ready to. */
    RUNNING,
    /** Waiting out an outage. */
    WAITING,
    /** Kafka has lost events that it has not read: see {@link #acceptLoss}. */
    HALTED,
    /** Not started, shut down, or ended by an error of the JVM. */
    STOPPED
  }

  /**
   * A consumer's condition.
   *
   * @param reason why it is waiting or halted
   * @param held events that are parked, backing off, or waiting behind one that is
   */
  record ConsumerStatus(
      String consumer, State state, @Nullable String reason, long held, long parked) {}

  /**
   * An event that waits for an operator.
   *
   * @param cause never quotes the payload
   * @param behind how many later events of its key wait for it
   */
  record ParkedEvent(
      UUID id,
      String type,
      String topic,
      String key,
      int attempts,
      String cause,
      Instant heldAt,
      long behind) {}
}
