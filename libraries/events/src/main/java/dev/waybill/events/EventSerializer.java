package dev.waybill.events;

/**
 * Turns events into payloads and back. Implementations are used by many threads at once. Waybill
 * drops the message of any exception but {@link EventFormatException}, in case it quotes a payload.
 */
public interface EventSerializer {

  /** The media type sent in the {@code content-type} header. */
  String contentType();

  /** Whether payloads are UTF-8 text without NUL, and so can be stored where SQL can read them. */
  boolean isText();

  /** The payload of an event. */
  byte[] serialize(Object event);

  /** The event in a payload. */
  <T> T deserialize(byte[] payload, Class<T> eventClass);
}
