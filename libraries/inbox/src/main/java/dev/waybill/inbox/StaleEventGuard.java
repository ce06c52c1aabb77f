package dev.waybill.inbox;

import dev.waybill.events.Envelope;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a projection from going back in time. It rejects and does not reorder, so it suits events
 * that carry the whole state. Decisions commit and roll back with the handler that asked for them.
 */
public interface StaleEventGuard {

  /**
   * Returns, in the given order, the events that are newer than everything admitted before them.
   * Several may have the same subject; the last of them is the newest. Call it from a handler.
   */
  <T, E extends Envelope<? extends T>> List<E> admit(Projection<T> projection, List<E> events);

  /** Whether the event is newer than everything admitted before it. Call it from a handler. */
  default <T> boolean admit(Projection<T> projection, Envelope<? extends T> event) {
    return !admit(projection, List.of(event)).isEmpty();
  }

  /** What was decided about one subject, oldest first, within the inbox's retention. */
  List<Decision> audit(String consumer, String projection, String subject);

  /**
   * One line of the audit record.
   *
   * @param version the sequence or time by which the event was judged
   * @param supersededBy the newer event for whose sake it was rejected, or null if it was applied
   */
  record Decision(
      UUID eventId, String type, String version, @Nullable UUID supersededBy, Instant decidedAt) {

    public boolean applied() {
      return supersededBy == null;
    }
  }
}
