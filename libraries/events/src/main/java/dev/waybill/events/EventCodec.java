package dev.waybill.events;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes events with the application's serializer, and reads them at whatever version they were
 * written. Every failure is an {@link EventFormatException} that does not quote the payload.
 */
public final class EventCodec {
  private final EventTypes types;
  private final EventSerializer serializer;
  private final EventSerializer json;
  private final Map<Step, Upcaster> upcasters = new HashMap<>();

  /**
   * JSON events stay readable when the serializer writes another format.
   *
   * @throws EventDefinitionException if two upcasters take the same version of an event
   */
  public EventCodec(EventTypes types, EventSerializer serializer, Collection<Upcaster> upcasters) {
    this.types = types;
    this.serializer = serializer;
    this.json = isJson(serializer.contentType()) ? serializer : new JsonEventSerializer();
    for (Upcaster upcaster : upcasters) {
      if (this.upcasters.put(new Step(upcaster.type(), upcaster.fromVersion()), upcaster) != null) {
        throw new EventDefinitionException(
            "Two upcasters lift %s from version %d. Keep one."
                .formatted(upcaster.type(), upcaster.fromVersion()));
      }
    }
  }

  /** The payload of an event. */
  public byte[] encode(Object event) {
    try {
      return serializer.serialize(event);
    } catch (Exception | Error e) {
      throw EventFormatException.withoutPayload("Cannot write " + event.getClass().getName(), e);
    }
  }

  /**
   * Reads a payload into a class, lifting it to the version that the class declares.
   *
   * @param headers the record's headers, which give its version and content type
   */
  public <T> T decode(byte[] payload, Map<String, String> headers, Class<T> eventClass) {
    EventType type = types.typeOf(eventClass);
    byte[] lifted = lift(payload, DataSchema.versionOf(headers.get(HeaderNames.DATA_SCHEMA)), type);
    EventSerializer reader = isJson(headers.get(HeaderNames.CONTENT_TYPE)) ? json : serializer;
    T event;
    try {
      event = reader.deserialize(lifted, eventClass);
    } catch (Exception | Error e) {
      throw EventFormatException.withoutPayload("Cannot read " + eventClass.getName(), e);
    }
    if (event == null) {
      throw new EventFormatException(
          "Cannot read " + eventClass.getName() + " from a null payload");
    }
    return event;
  }

  private byte[] lift(byte[] payload, int version, EventType type) {
    if (version > type.version()) {
      throw new EventFormatException(
          "%s arrived at version %d, but %s reads version %d. Deploy a class for the newer version."
              .formatted(type.name(), version, type.javaClass().getName(), type.version()));
    }
    byte[] lifted = payload;
    for (int from = version; from < type.version(); from++) {
      Upcaster upcaster = upcasters.get(new Step(type.name(), from));
      if (upcaster == null) {
        throw new EventFormatException(
            "%s reads version %d of %s, but no upcaster lifts it from version %d. Declare one."
                .formatted(type.javaClass().getName(), type.version(), type.name(), from));
      }
      try {
        lifted = upcaster.lift().apply(lifted);
      } catch (Exception | Error e) {
        throw EventFormatException.withoutPayload(
            "The upcaster of " + type.name() + " from version " + from + " failed", e);
      }
    }
    return lifted;
  }

  private static boolean isJson(@Nullable String contentType) {
    return contentType != null && contentType.startsWith(JsonEventSerializer.CONTENT_TYPE);
  }

  private record Step(String type, int fromVersion) {}
}
