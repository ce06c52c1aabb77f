package dev.waybill.outbox;

import java.util.List;
import java.util.stream.Stream;

/**
 * Publishes events if and only if the current transaction commits.
 *
 * <p>Every method needs a Spring-managed transaction that can write, and has written its events to
 * the database when it returns, so a rollback to a savepoint takes them back like any other row.
 * None waits for Kafka. Spring's listeners in this process receive the events too.
 *
 * <p>If an event is refused, because it is too large, has no name or key, or cannot be serialized,
 * the call throws and the transaction can only roll back.
 */
public interface Outbox {

  /** Publishes one event. */
  default void publish(Object event) {
    publishAll(List.of(event));
  }

  /**
   * Publishes events in order, far faster than one by one. They are taken and written a few
   * thousand at a time, so the input may be larger than memory.
   */
  void publishAll(Iterable<?> events);

  /** Like {@link #publishAll(Iterable)}. The caller closes the stream. */
  default void publishAll(Stream<?> events) {
    publishAll(once(events));
  }

  /**
   * Publishes, and takes from it, what an aggregate has raised. JPA entities need no such call;
   * others need it after their rows are written.
   */
  void publishRaisedBy(Aggregate aggregate);

  @SuppressWarnings("StreamToIterable") // It is iterated once.
  private static <T> Iterable<T> once(Stream<T> stream) {
    return stream::iterator;
  }
}
