package dev.waybill.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.store.OutboxEvent;

/** Refuses an event whose Kafka record, with all its headers, could pass the limit. */
record SizeLimit(long maxBytes) {
  /** Covers Kafka's framing of a batch of one, and the headers that the relay and a replay add. */
  private static final int FIXED_BYTES = 512;

  /** Two lengths, as varints. */
  private static final int BYTES_PER_HEADER = 8;

  /** Returns the size, which is never below what Kafka counts. */
  long check(OutboxEvent event) {
    long payload = event.payload() == null ? 0 : event.payload().length;
    long size =
        FIXED_BYTES
            + payload
            + bytes(event.key())
            + bytes(event.type())
            + 3L * bytes(event.aggregateType()); // It is percent-encoded.
    for (var header : event.headers().entrySet()) {
      size += BYTES_PER_HEADER + bytes(header.getKey()) + bytes(header.getValue());
    }
    if (size > maxBytes) {
      throw new EventRefusedException(
          ("The event %s is too large for Kafka: %d bytes of payload make %d with its key and"
                  + " headers, and the limit is %d. Send a reference to the data instead, or raise"
                  + " waybill.outbox.max-event-size along with the topic's max.message.bytes.")
              .formatted(event.type(), payload, size, maxBytes));
    }
    return size;
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
