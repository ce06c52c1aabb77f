package dev.waybill.server.audit;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/**
 * One thing that is known about an event. What {@code subject} and {@code number} mean depends on
 * the kind.
 *
 * @param checksum of the key and payload, in the outbox or in Kafka
 */
record Fact(UUID event, Kind kind, int subject, long number, int checksum, String note) {
  /** The subject of what the relay holds; a consumer's is its number. */
  static final int RELAY = -1;

  enum Kind {
    /** In the outbox: the number of its type, and its time. */
    PENDING,
    /** As {@link #PENDING}, and a checkpoint vouches for it. */
    RELAYED,
    /** In Kafka: the number of its partition, and its offset. */
    RECORD,
    /** As {@link #RECORD}, sent by an operator. */
    REPLAYED_RECORD,
    /** By a consumer, at a time. */
    PROCESSED,
    /** By the relay or a consumer, since a time, with the reason as its note. */
    HELD,
    PARKED,
    DISCARDED
  }

  Fact(UUID event, Kind kind, int subject, long number, int checksum) {
    this(event, kind, subject, number, checksum, "");
  }

  Fact(UUID event, Kind kind, int subject, long number, String note) {
    this(event, kind, subject, number, 0, note);
  }

  static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  Instant time() {
    return Instant.EPOCH.plus(number, ChronoUnit.MICROS);
  }
}
