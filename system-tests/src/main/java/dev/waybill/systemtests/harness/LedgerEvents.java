package dev.waybill.systemtests.harness;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.store.OutboxEvent;
import dev.waybill.systemtests.harness.DeliveryChecker.Written;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Events whose id says everything about them: key, number, size and mark. A reader can therefore
 * work out what each should hold, with nothing stored.
 *
 * @param name starts the names of the two event types
 */
public record LedgerEvents(String name) {
  /** Is in every payload, so that a log can be searched for leaks. */
  public static final String SECRET = "netPayInConfidence";

  /** The number of an event that its writer means to roll back. */
  static final long DOOMED = 0;

  private static final byte[] OPENING = ("{\"" + SECRET + "\":\"").getBytes(US_ASCII);

  static String key(int key) {
    return "key-" + key;
  }

  public String topic(int key) {
    return "outbox.event." + type(key);
  }

  public List<String> topics() {
    return List.of(topic(0), topic(1));
  }

  OutboxEvent event(int key, long number, int size, int mark) {
    var id = new UUID((long) key << 48 | number, (long) size << 32 | mark);
    return new OutboxEvent(id, "account", key(key), type(key), payload(id), true, Map.of());
  }

  Optional<Written> identify(ConsumerRecord<String, byte[]> record) {
    UUID id;
    try {
      id = UUID.fromString(TopicReader.header(record, "id"));
    } catch (IllegalArgumentException notAnId) {
      return Optional.empty();
    }
    int key = (int) (id.getMostSignificantBits() >>> 48);
    long number = id.getMostSignificantBits() << 16 >>> 16;
    if (number == DOOMED || size(id) < OPENING.length + 2 || size(id) >= 1 << 24) {
      return Optional.empty();
    }
    int mark = (int) id.getLeastSignificantBits();
    return Optional.of(
        new Written(type(key), key(key), number, mark, ByteBuffer.wrap(payload(id))));
  }

  private String type(int key) {
    return name + (key % 2 == 0 ? "Even" : "Odd");
  }

  private static int size(UUID id) {
    return (int) (id.getLeastSignificantBits() >> 32);
  }

  /** JSON with random letters, which compress little. */
  private static byte[] payload(UUID id) {
    byte[] payload = new byte[size(id)];
    new SplittableRandom(31 * id.getMostSignificantBits() + id.getLeastSignificantBits())
        .nextBytes(payload);
    for (int i = 0; i < payload.length; i++) {
      payload[i] = (byte) ('A' + (payload[i] & 0x2F));
    }
    System.arraycopy(OPENING, 0, payload, 0, OPENING.length);
    payload[payload.length - 2] = '"';
    payload[payload.length - 1] = '}';
    return payload;
  }
}
