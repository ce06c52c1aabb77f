package dev.waybill.store;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event as a Kafka record, byte for byte.
 *
 * @param value null for a tombstone
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy per event would cost.
public record Message(
    UUID id, String type, byte @Nullable [] key, byte @Nullable [] value, List<Header> headers) {

  /** One record header. Kafka allows a null value. */
  public record Header(String name, byte @Nullable [] value) {}

  /** The bytes of key, value and headers. */
  public long size() {
    long size = length(key) + length(value);
    for (Header header : headers) {
      size += header.name().length() + length(header.value());
    }
    return size;
  }

  private static long length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
