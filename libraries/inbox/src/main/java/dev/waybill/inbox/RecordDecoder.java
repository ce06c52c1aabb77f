package dev.waybill.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.events.Envelope;
import dev.waybill.events.EventCodec;
import dev.waybill.events.EventFormatException;
import dev.waybill.events.HeaderNames;
import dev.waybill.inbox.Subscriptions.Subscription;
import dev.waybill.store.Message;
import dev.waybill.store.held.Delivery;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Turns records into events. Bad input gives a problem, never an exception. For one thread. */
final class RecordDecoder {
  private static final int LONGEST_TYPE = 249;

  private final Subscriptions subscriptions;
  private final EventCodec codec;
  private final boolean skipTombstones;

  // A bundle's events share their time, and parsing it costs as much as their payload.
  private String lastTimeText = Instant.EPOCH.toString();
  private Instant lastTime = Instant.EPOCH;
  private HeaderMap lastHeaders = HeaderMap.EMPTY;

  RecordDecoder(Subscriptions subscriptions, EventCodec codec, boolean skipTombstones) {
    this.subscriptions = subscriptions;
    this.codec = codec;
    this.skipTombstones = skipTombstones;
  }

  Received decode(ConsumerRecord<byte[], byte[]> record, TopicPartition partition) {
    lastHeaders = lastHeaders.next(record.headers().toArray());
    var wire = new WireFormat(record.key(), record.value(), lastHeaders);
    String problem = unwrap(wire);
    var message =
        new Message(
            idOf(wire, record),
            typeOf(wire, record.topic()),
            record.key(),
            record.value(),
            lastHeaders.raw());
    var delivery =
        new Delivery(
            record.topic(),
            record.partition(),
            record.offset(),
            record.timestamp(),
            false,
            message);
    return decode(delivery, partition, message.type(), wire, problem);
  }

  /** An event that was wanted when it was held stays so, even if its handler has gone. */
  Received decodeHeld(Delivery delivery) {
    Message message = delivery.message();
    var wire = new WireFormat(message.key(), message.value(), HeaderMap.of(message.headers()));
    String problem = unwrap(wire);
    var partition = new TopicPartition(delivery.topic(), delivery.partition());
    Received received = decode(delivery, partition, typeOf(wire, delivery.topic()), wire, problem);
    return received.wanted()
        ? received
        : new Received(
            delivery,
            partition,
            received.time(),
            true,
            null,
            "The consumer has no handler for this type");
  }

  private Received decode(
      Delivery delivery,
      TopicPartition partition,
      String type,
      WireFormat wire,
      @Nullable String wrappingProblem) {
    Instant written = Instant.ofEpochMilli(delivery.timestamp());

    Subscription subscription = subscriptions.find(type);
    byte[] payload = wire.payload();
    if (wrappingProblem != null) {
      return new Received(delivery, partition, written, true, null, wrappingProblem);
    }
    if (subscription == null && !type.isEmpty()) {
      return new Received(delivery, partition, written, false, null, null);
    }
    Map<String, String> headers = wire.headers();
    Instant time = written;
    try {
      time = timeOf(headers.get(HeaderNames.TIME), written);
      if (payload == null) {
        String problem =
            "The record is a tombstone: discard it, or set skip-tombstones and retry it";
        return new Received(delivery, partition, time, true, null, skipTombstones ? null : problem);
      }
      if (subscription == null) {
        throw new EventFormatException(
            "The record has no ce_type header, and its topic carries several types");
      }
      var envelope =
          new Envelope<>(
              codec.decode(payload, headers, subscription.eventClass()),
              delivery.message().id(),
              type,
              wire.key(),
              time,
              headers.get(HeaderNames.SEQUENCE),
              headers);
      return new Received(
          delivery,
          partition,
          time,
          true,
          new Received.Call(subscription.handler(), envelope),
          null);
    } catch (EventFormatException e) {
      return new Received(delivery, partition, time, true, null, String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable String unwrap(WireFormat wire) {
    try {
      wire.unwrap();
      return null;
    } catch (EventFormatException e) {
      return e.getMessage();
    }
  }

  /** Empty if unknown, and always fit to store. */
  private String typeOf(WireFormat wire, String topic) {
    String type = wire.type();
    return type == null
        ? requireNonNullElse(subscriptions.onlyTypeOn(topic), "")
        : type.substring(0, Math.min(type.length(), LONGEST_TYPE)).replace('\0', '?');
  }

  /**
   * A CloudEvents id is any text, unique within its source. Without one, the record's place serves.
   */
  private static UUID idOf(WireFormat wire, ConsumerRecord<?, ?> record) {
    String id = wire.id();
    if (id == null || id.isEmpty()) {
      return named(
          record.topic(), record.partition() + "@" + record.offset() + " " + record.timestamp());
    }
    UUID parsed = uuidIn(id);
    return parsed != null
        ? parsed
        : named(wire.headers().getOrDefault(HeaderNames.SOURCE, record.topic()), id);
  }

  /** {@link UUID#fromString} is lenient, and would give different texts the same id. */
  private static @Nullable UUID uuidIn(String text) {
    if (text.length() != 36
        || text.charAt(8) != '-'
        || text.charAt(13) != '-'
        || text.charAt(18) != '-'
        || text.charAt(23) != '-') {
      return null;
    }
    try {
      return new UUID(
          (hex(text, 0, 8) << 32) | (hex(text, 9, 13) << 16) | hex(text, 14, 18),
          (hex(text, 19, 23) << 48) | hex(text, 24, 36));
    } catch (IllegalArgumentException notHexadecimal) {
      return null;
    }
  }

  private static long hex(String text, int from, int to) {
    return HexFormat.fromHexDigitsToLong(text, from, to);
  }

  private static UUID named(String source, String id) {
    return UUID.nameUUIDFromBytes((source + "\n" + id).getBytes(UTF_8));
  }

  private Instant timeOf(@Nullable String text, Instant otherwise) {
    if (text == null) {
      return otherwise;
    }
    if (!text.equals(lastTimeText)) {
      try {
        lastTime = Instant.parse(text);
      } catch (DateTimeException _) {
        throw new EventFormatException("The header ce_time is not an RFC 3339 time");
      }
      lastTimeText = text;
    }
    return lastTime;
  }
}
