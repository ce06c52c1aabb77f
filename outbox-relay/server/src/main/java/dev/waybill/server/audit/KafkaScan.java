package dev.waybill.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.HeaderNames;
import dev.waybill.server.access.Cluster;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads topics as a {@code read_committed} consumer sees them, and notes where each id is. */
final class KafkaScan {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final Systems systems;
  private final Extent extent;
  private final List<TopicPartition> partitions;
  private final Map<String, Retention> retentions = new HashMap<>();
  private final Set<String> endHidden = new TreeSet<>();

  KafkaScan(Systems systems, Extent extent) {
    this.systems = systems;
    this.extent = extent;
    partitions = systems.cluster().partitions(extent.topics());
  }

  /** Reads from the earliest event to the present end. */
  void read(Ledger ledger) {
    Instant from = extent.from();
    Cluster cluster = systems.cluster();
    // The high watermark: a transaction's marker can trail its commit by a moment.
    Map<TopicPartition, Long> ends = cluster.offsets(partitions, OffsetSpec.latest());
    Map<TopicPartition, Long> starts =
        cluster.offsets(partitions, OffsetSpec.forTimestamp(Math.max(0, from.toEpochMilli())));
    starts.values().removeIf(offset -> offset < 0);
    ends.keySet().retainAll(starts.keySet());
    if (!ends.isEmpty()) {
      try (KafkaConsumer<byte[], byte[]> reader = systems.newReader()) {
        reader.assign(starts.keySet());
        starts.forEach(reader::seek);
        readTo(ends, reader, ledger);
      }
    }
  }

  Journey.Position position(Fact record) {
    TopicPartition partition = partitions.get(record.subject());
    boolean replay = record.kind() == Fact.Kind.REPLAYED_RECORD;
    return new Journey.Position(partition.topic(), partition.partition(), record.number(), replay);
  }

  /** Why a topic has no record of an event that was relayed to it. */
  Journey.Stop absence(String topic, Instant writtenAt) {
    if (endHidden.contains(topic)) {
      return new Journey.Stop(
          Journey.KAFKA, Outcome.IN_FLIGHT, "an open transaction hides the end of " + topic);
    }
    return retention(topic).explain(writtenAt);
  }

  /** The topics that could not be read to their end, where a duplicate might lie. */
  List<Unreached> unread() {
    return endHidden.stream()
        .map(topic -> new Unreached(topic, "an open transaction hides the end of this topic"))
        .toList();
  }

  boolean isCompacted(String topic) {
    return retention(topic).compacted();
  }

  private Retention retention(String topic) {
    return retentions.computeIfAbsent(
        topic,
        name ->
            Retention.of(
                systems.cluster(),
                name,
                partitions.stream().filter(p -> p.topic().equals(name)).toList()));
  }

  private void readTo(
      Map<TopicPartition, Long> ends, KafkaConsumer<byte[], byte[]> reader, Ledger ledger) {
    Instant lastProgress = Instant.now();
    while (!ends.isEmpty()) {
      ConsumerRecords<byte[], byte[]> records = reader.poll(Duration.ofMillis(100));
      for (TopicPartition partition : records.partitions()) {
        int number = partitions.indexOf(partition);
        records.records(partition).forEach(record -> note(record, number, ledger));
      }
      List<TopicPartition> done =
          ends.entrySet().stream()
              .filter(end -> reader.position(end.getKey()) >= end.getValue())
              .map(Map.Entry::getKey)
              .toList();
      reader.pause(done);
      done.forEach(ends::remove);
      if (!records.nextOffsets().isEmpty()) {
        lastProgress = Instant.now();
      } else if (lastProgress.plus(PATIENCE).isBefore(Instant.now())) {
        stopAtOpenTransactions(ends.keySet(), reader);
        return;
      }
    }
  }

  private void stopAtOpenTransactions(
      Set<TopicPartition> unfinished, KafkaConsumer<byte[], byte[]> reader) {
    reader
        .endOffsets(unfinished)
        .forEach(
            (partition, lastStable) -> {
              if (reader.position(partition) < lastStable) {
                throw new OperationException("Kafka stopped giving the records of " + partition);
              }
              endHidden.add(partition.topic());
            });
  }

  private void note(ConsumerRecord<byte[], byte[]> record, int partition, Ledger ledger) {
    UUID id = eventId(record);
    if (id != null && extent.mayInclude(id)) {
      boolean replay = record.headers().lastHeader(HeaderNames.REPLAY) != null;
      Fact.Kind kind = replay ? Fact.Kind.REPLAYED_RECORD : Fact.Kind.RECORD;
      ledger.add(new Fact(id, kind, partition, record.offset()));
    }
  }

  /** Null for another producer's record. */
  private static @Nullable UUID eventId(ConsumerRecord<byte[], byte[]> record) {
    var header = record.headers().lastHeader(HeaderNames.ID);
    if (header == null || header.value() == null) {
      return null;
    }
    try {
      return UUID.fromString(new String(header.value(), UTF_8));
    } catch (IllegalArgumentException notAnEventId) {
      return null;
    }
  }
}
