package dev.waybill.store.held;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.store.Message;
import java.nio.ByteBuffer;
import java.util.UUID;

/** A key within a topic: the events that must keep their order. */
public record HeldKey(String topic, ByteBuffer key) {

  /** A record without a key has no order to keep, so it stands alone. */
  public static HeldKey of(String topic, Message message) {
    byte[] key = message.key();
    return key != null ? new HeldKey(topic, ByteBuffer.wrap(key)) : alone(topic, message.id());
  }

  static HeldKey alone(String topic, UUID id) {
    return new HeldKey(topic, ByteBuffer.wrap(("\0alone " + id).getBytes(UTF_8)));
  }

  byte[] bytes() {
    byte[] bytes = new byte[key.remaining()];
    key.get(key.position(), bytes);
    return bytes;
  }
}
