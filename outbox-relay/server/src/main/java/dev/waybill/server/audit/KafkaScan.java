package dev.waybill.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.waybill.events.HeaderNames;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Notes where in Kafka each event is, and explains why one is not there. */
final class KafkaScan {
  private static final Duration USUAL_CLOCK_SKEW = Duration.ofSeconds(1);
  private static final int OFFSETS_PAST_THE_LAST_EVENT = 10_000;

  /** How much of the topics to read. */
  enum Reach {
    EVERYWHERE,
    /** For a few events: only where they should be, unless one is not there. */
    NEARBY
  }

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

  /** Returns whether the partitions that it read were read to their end. */
  boolean read(Reach reach, Ledger ledger) {
    RecordReader reader = reach == Reach.NEARBY ? readNearby(ledger) : null;
    if (reader == null) {
      reader = new RecordReader(systems, partitions, extent.from());
      reader.read((partition, records) -> note(partition, records, ledger::add));
    }
    endHidden.addAll(reader.endHidden());
    return !reader.wasCutShort();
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

  /**
   * Null, with nothing noted, unless all are found. The clocks may differ by more than usual, or
   * the topic may have gained partitions.
   */
  private @Nullable RecordReader readNearby(Ledger ledger) {
    Map<String, Long> widths =
        partitions.stream().collect(groupingBy(TopicPartition::topic, counting()));
    Map<TopicPartition, Set<UUID>> wanted = new HashMap<>();
    for (Written event : extent.firstEvents()) {
      String topic = extent.topicOf(event.type());
      Long width = widths.get(topic);
      if (width == null) {
        return null;
      }
      var home = new TopicPartition(topic, event.keyHash() % width.intValue());
      wanted.computeIfAbsent(home, _ -> new HashSet<>()).add(event.id());
    }
    var reader =
        new RecordReader(systems, wanted.keySet(), extent.earliest().minus(USUAL_CLOCK_SKEW));
    List<Fact> found = new ArrayList<>();
    reader.read((partition, records) ->
        note(
            partition,
            records,
            fact -> {
              found.add(fact);
              Set<UUID> left = requireNonNull(wanted.get(partition));
              if (fact.kind() == Fact.Kind.RECORD && left.remove(fact.event()) && left.isEmpty()) {
                reader.stopAt(partition, fact.number() + OFFSETS_PAST_THE_LAST_EVENT);
              }
            }));
    if (!wanted.values().stream().allMatch(Set::isEmpty)) {
      return null;
    }
    found.forEach(ledger::add);
    return reader;
  }

  private void note(
      TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> records, Consumer<Fact> sink) {
    int number = partitions.indexOf(partition);
    for (ConsumerRecord<byte[], byte[]> record : records) {
      UUID id = eventId(record);
      if (id != null && extent.mayInclude(id)) {
        boolean replay = record.headers().lastHeader(HeaderNames.REPLAY) != null;
        Fact.Kind kind = replay ? Fact.Kind.REPLAYED_RECORD : Fact.Kind.RECORD;
        int checksum = Written.checksum(record.key(), record.value());
        sink.accept(new Fact(id, kind, number, record.offset(), checksum));
      }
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
