package dev.waybill.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.store.Message;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an event says, as text. Bytes that are not UTF-8 are given as {@code base64:...}.
 *
 * @param payloadBytes null for a tombstone
 * @param payload null unless it was asked for
 */
public record Contents(
    @Nullable String key,
    Map<String, String> headers,
    @Nullable Integer payloadBytes,
    @Nullable String payload) {

  public static Contents of(
      byte @Nullable [] key,
      byte @Nullable [] value,
      List<Message.Header> raw,
      boolean withPayload) {
    Map<String, String> headers = new TreeMap<>();
    for (Message.Header header : raw) {
      headers.put(header.name(), Objects.toString(text(header.value()), ""));
    }
    return new Contents(
        text(key), headers, value == null ? null : value.length, withPayload ? text(value) : null);
  }

  public static @Nullable String text(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException notText) {
      return "base64:" + Base64.getEncoder().encodeToString(bytes);
    }
  }

  /** Leaves out the payload. */
  @Override
  public String toString() {
    return "Contents of " + key;
  }
}
