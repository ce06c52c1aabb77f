package dev.waybill.store.held;

import dev.waybill.store.Message;
import java.nio.ByteBuffer;

/** A key within a topic: the events that must keep their order. */
public record HeldKey(String topic, ByteBuffer key) {

  /** A record without a key has no order to keep, so it stands alone. */
  public static HeldKey of(String topic, Message message) {
    byte[] key = message.key();
    return new HeldKey(
        topic,
        key != null
            ? ByteBuffer.wrap(key)
            : ByteBuffer.allocate(16)
                .putLong(0, message.id().getMostSignificantBits())
                .putLong(8, message.id().getLeastSignificantBits()));
  }

  byte[] bytes() {
    byte[] bytes = new byte[key.remaining()];
    key.get(key.position(), bytes);
    return bytes;
  }
}
