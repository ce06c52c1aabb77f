package dev.waybill.inbox;

import dev.waybill.events.Envelope;
import dev.waybill.store.held.Delivery;
import java.time.Instant;
import java.util.UUID;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A record, and what the consumer makes of it.
 *
 * @param wanted false for a type that shares the topic but has no handler in this consumer
 * @param call null if there is nothing to call a handler with
 * @param problem why it cannot be decoded
 */
record Received(
    Delivery delivery,
    TopicPartition partition,
    Instant time,
    boolean wanted,
    @Nullable Call call,
    @Nullable String problem) {

  /** A decoded event and its handler. */
  record Call(HandlerMethod handler, Envelope<?> envelope) {}

  UUID id() {
    return delivery.message().id();
  }

  @Override
  public String toString() {
    return "%s %s (%s@%d)"
        .formatted(delivery.message().type(), id(), partition(), delivery.offset());
  }
}
