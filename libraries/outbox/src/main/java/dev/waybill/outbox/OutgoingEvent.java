package dev.waybill.outbox;

import dev.waybill.events.EventType;
import java.util.Map;
import java.util.UUID;

/**
 * An event that is about to leave the process.
 *
 * @param event the event itself
 * @param id its id
 * @param type its name, version and aggregate
 * @param key its Kafka key
 * @param headers those from its context and from decorators; unmodifiable
 */
public record OutgoingEvent(
    Object event, UUID id, EventType type, String key, Map<String, String> headers) {

  /** Leaves the event out, so that logging it logs no payload. */
  @Override
  public String toString() {
    return type.name() + " " + id;
  }
}
