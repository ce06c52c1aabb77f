package dev.waybill.events;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A received event with what is known about it.
 *
 * @param event the event itself
 * @param id the same on every redelivery
 * @param type the event's name
 * @param key the Kafka key; empty if another producer sent none
 * @param time when it was written
 * @param sequence text that sorts in the order of its key's events; null from other producers
 * @param headers all the record's headers
 * @param <T> the event's class
 */
public record Envelope<T>(
    T event,
    UUID id,
    String type,
    String key,
    Instant time,
    @Nullable String sequence,
    Map<String, String> headers) {

  /** Leaves the event out, so that logging an envelope logs no payload. */
  @Override
  public String toString() {
    return type + " " + id;
  }
}
