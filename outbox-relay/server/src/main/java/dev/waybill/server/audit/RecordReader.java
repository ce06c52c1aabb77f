package dev.waybill.server.audit;

import dev.waybill.server.access.Cluster;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Systems;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * One reading of partitions, from a time to their present end, as a {@code read_committed} consumer
 * sees them.
 */
final class RecordReader {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final Systems systems;
  private final Map<TopicPartition, Long> starts;
  private final Map<TopicPartition, Long> ends;
  private final Set<String> endHidden = new TreeSet<>();
  private boolean cutShort;

  RecordReader(Systems systems, Collection<TopicPartition> partitions, Instant from) {
    this.systems = systems;
    Cluster cluster = systems.cluster();
    // The high watermark: a transaction's marker can trail its commit by a moment.
    ends = cluster.offsets(partitions, OffsetSpec.latest());
    starts = cluster.offsets(partitions, OffsetSpec.forTimestamp(Math.max(0, from.toEpochMilli())));
    starts.values().removeIf(offset -> offset < 0);
    ends.keySet().retainAll(starts.keySet());
  }

  void read(BiConsumer<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> visitor) {
    if (ends.isEmpty()) {
      return;
    }
    try (KafkaConsumer<byte[], byte[]> reader = systems.newReader()) {
      reader.assign(starts.keySet());
      starts.forEach(reader::seek);
      Instant lastProgress = Instant.now();
      while (!ends.isEmpty()) {
        ConsumerRecords<byte[], byte[]> records = reader.poll(Duration.ofMillis(100));
        records.partitions().forEach(each -> visitor.accept(each, records.records(each)));
        pauseFinished(reader);
        if (!records.nextOffsets().isEmpty()) {
          lastProgress = Instant.now();
        } else if (lastProgress.plus(PATIENCE).isBefore(Instant.now())) {
          stopAtOpenTransactions(reader);
          return;
        }
      }
    }
  }

  /** Lets a visitor that has seen enough end a partition sooner. */
  void stopAt(TopicPartition partition, long offset) {
    if (offset < ends.getOrDefault(partition, 0L)) {
      ends.put(partition, offset);
      cutShort = true;
    }
  }

  boolean wasCutShort() {
    return cutShort;
  }

  /** The topics whose last records lie behind an open transaction. */
  Set<String> endHidden() {
    return endHidden;
  }

  private void pauseFinished(KafkaConsumer<byte[], byte[]> reader) {
    List<TopicPartition> done =
        ends.entrySet().stream()
            .filter(end -> reader.position(end.getKey()) >= end.getValue())
            .map(Map.Entry::getKey)
            .toList();
    reader.pause(done);
    done.forEach(ends::remove);
  }

  private void stopAtOpenTransactions(KafkaConsumer<byte[], byte[]> reader) {
    reader
        .endOffsets(ends.keySet())
        .forEach((partition, lastStable) -> {
          if (reader.position(partition) < lastStable) {
            throw new OperationException("Kafka stopped giving the records of " + partition);
          }
          endHidden.add(partition.topic());
        });
  }
}
