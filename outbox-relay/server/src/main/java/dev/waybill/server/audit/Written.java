package dev.waybill.server.audit;

import dev.waybill.store.Message;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * What is needed of an outbox event to find and recognise its records.
 *
 * @param keyHash as Kafka's partitioner has it, which the relay's settings cannot replace
 * @param relayed whether a checkpoint vouches that the relay has dealt with it
 */
record Written(UUID id, String type, int keyHash, int checksum, Instant at, boolean relayed) {
  static Written of(Message message, Instant at, boolean relayed) {
    byte[] key = Objects.requireNonNull(message.key());
    int keyHash = Utils.toPositive(Utils.murmur2(key));
    return new Written(
        message.id(), message.type(), keyHash, checksum(key, message.value()), at, relayed);
  }

  static int checksum(byte @Nullable [] key, byte @Nullable [] value) {
    return 31 * checksum(key) + checksum(value);
  }

  private static int checksum(byte @Nullable [] bytes) {
    if (bytes == null) {
      return -1;
    }
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
