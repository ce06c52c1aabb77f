package dev.waybill.server.audit;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where one event has got to. The first stop is Kafka, and the others are its consumers. */
public record Journey(
    UUID id, String type, Instant writtenAt, List<Position> records, List<Stop> stops) {
  static final String KAFKA = "Kafka";

  /** A record of the event in Kafka. */
  public record Position(String topic, int partition, long offset, boolean replay) {
    @Override
    public String toString() {
      return topic + "-" + partition + "@" + offset + (replay ? " (replay)" : "");
    }
  }

  /** What became of the event in Kafka or at a consumer. */
  public record Stop(String place, Outcome outcome, @Nullable Instant at, String detail) {
    /** The detail of a consumer that only shares the outcome of the stop before it. */
    static final String NOT_IN_KAFKA = "not in Kafka";

    Stop(String place, Outcome outcome, String detail) {
      this(place, outcome, null, detail);
    }
  }
}
