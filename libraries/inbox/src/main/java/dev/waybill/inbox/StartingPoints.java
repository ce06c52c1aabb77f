package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import dev.waybill.inbox.OffsetTable.Place;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Finds where to read from, and halts the consumer if Kafka no longer has what comes next. */
final class StartingPoints {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  /**
   * The offsets to seek to.
   *
   * @param halted why the consumer must not read, whichever instance found that out
   */
  record Start(Map<TopicPartition, Long> offsets, @Nullable String halted) {}

  private final InboxConsumer consumer;
  private final Admin admin;

  StartingPoints(InboxConsumer consumer, Admin admin) {
    this.consumer = consumer;
    this.admin = admin;
  }

  Start find(Consumer<?, ?> kafka) {
    Set<TopicPartition> assigned = kafka.assignment();
    // Read before Kafka is asked, so that another instance's progress cannot look like a loss.
    Map<TopicPartition, Place> before = consumer.offsets().read();
    Map<String, String> topicIds = topicIds(assigned);
    Map<TopicPartition, Long> firsts = kafka.beginningOffsets(assigned, TIMEOUT);
    Map<TopicPartition, Long> ends = kafka.endOffsets(assigned, TIMEOUT);
    Function<TopicPartition, Log> logs =
        partition ->
            new Log(
                requireNonNull(topicIds.get(partition.topic())),
                requireNonNull(firsts.get(partition)),
                requireNonNull(ends.get(partition)));
    return requireNonNull(
        consumer.database().transaction().execute(_ -> compare(assigned, before, logs)));
  }

  private Start compare(
      Set<TopicPartition> assigned,
      Map<TopicPartition, Place> before,
      Function<TopicPartition, Log> logs) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    Map<TopicPartition, String> readable = new HashMap<>();
    consumer.offsets().endStalledStatements();
    consumer
        .offsets()
        .lock(assigned)
        .forEach((partition, place) -> {
          if (place.next() != before.getOrDefault(partition, Place.START).next()) {
            throw new Cursor.Moved();
          }
          Log log = logs.apply(partition);
          String loss = loss(place, log);
          if (loss == null) {
            readable.put(partition, log.topicId());
          } else {
            consumer.offsets().markHalted(partition, partition + " " + loss, log.first());
          }
          offsets.put(partition, place.next());
        });
    consumer.offsets().markReadable(readable);
    return new Start(offsets, consumer.offsets().haltedReason());
  }

  private record Log(String topicId, long first, long end) {}

  private static @Nullable String loss(Place place, Log log) {
    if (place.topicId() != null && !place.topicId().equals(log.topicId())) {
      return "belongs to a topic that was deleted and created again, so unread events may be gone";
    }
    if (place.next() < log.first()) {
      return "has lost offsets %d to %d to retention before they were read"
          .formatted(place.next(), log.first() - 1);
    }
    if (place.next() > log.end()) {
      return "ends at offset %d but was read up to %d, so Kafka has lost records"
          .formatted(log.end(), place.next());
    }
    return null;
  }

  private Map<String, String> topicIds(Set<TopicPartition> partitions) {
    Set<String> topics = partitions.stream().map(TopicPartition::topic).collect(Collectors.toSet());
    var options = new DescribeTopicsOptions().timeoutMs((int) TIMEOUT.toMillis());
    Map<String, String> ids = new HashMap<>();
    admin
        .describeTopics(topics, options)
        .allTopicNames()
        .toCompletionStage()
        .toCompletableFuture()
        .join()
        .forEach((topic, description) -> ids.put(topic, description.topicId().toString()));
    return ids;
  }
}
