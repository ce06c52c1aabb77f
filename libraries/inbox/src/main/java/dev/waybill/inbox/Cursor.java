package dev.waybill.inbox;

import dev.waybill.inbox.OffsetTable.Place;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * The offsets up to which one thread has seen the database commit. Its Kafka client reads on from
 * there, which is only right while the database has not gone back.
 */
final class Cursor {
  /** The consumer was rebuilt, rewound or halted, or its database restored. */
  static final class Moved extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final Map<TopicPartition, Long> next = new HashMap<>();

  Map<TopicPartition, Long> offsets() {
    return Map.copyOf(next);
  }

  void reset(Map<TopicPartition, Long> offsets) {
    next.clear();
    next.putAll(offsets);
  }

  void advance(Map<TopicPartition, Long> offsets) {
    next.putAll(offsets);
  }

  /** Throws {@link Moved} unless reading on in these partitions would skip nothing. */
  void check(Collection<TopicPartition> partitions, Map<TopicPartition, Place> places) {
    if (places.values().stream().anyMatch(place -> place.halted() != null)) {
      throw new Moved();
    }
    for (TopicPartition partition : partitions) {
      if (places.getOrDefault(partition, Place.START).next()
          < next.getOrDefault(partition, Long.MAX_VALUE)) {
        throw new Moved();
      }
    }
  }
}
