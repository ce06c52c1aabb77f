package dev.waybill.relay.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.waybill.relay.protocol.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;

/**
 * Finds where the relay's last transaction lacks the marker that ends it. Kafka 4.3 and 4.4 skip a
 * partition that has no leader just then (KAFKA-20734). The records there would share the outcome
 * of the next transaction.
 */
final class Markers {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** The markers follow a commit by a round trip or two. */
  private static final int QUICK_LOOKS = 8;

  private static final Set<TransactionState> ENDING =
      Set.of(
          TransactionState.PREPARE_COMMIT,
          TransactionState.PREPARE_ABORT,
          TransactionState.PREPARE_EPOCH_FENCE);

  private final Admin admin;
  private final String transactionalId;

  /** Where the last transaction has no marker, and whether the coordinator says it committed. */
  record Unmarked(List<Span> spans, boolean committed) {}

  Markers(Admin admin, String transactionalId) {
    this.admin = admin;
    this.transactionalId = transactionalId;
  }

  /**
   * Returns once the transaction that has just ended is marked, and throws if it never will be.
   *
   * @param written as {@link Receipts#written} gives it
   */
  void await(Map<TopicPartition, Long> written) {
    Map<TopicPartition, Long> open = new HashMap<>(written);
    for (int i = 0; i < QUICK_LOOKS && !open.isEmpty(); i++) {
      ends(open.keySet(), IsolationLevel.READ_COMMITTED, () -> {})
          .forEach(
              (partition, readable) -> {
                if (readable > requireNonNull(open.get(partition))) {
                  open.remove(partition);
                }
              });
    }
    // Another writer's open transaction holds readers back too.
    List<Span> spans = open.isEmpty() ? List.of() : find(open.keySet(), () -> {}).spans();
    if (!spans.isEmpty()) {
      throw new IllegalStateException("Kafka ended a transaction without marking it in " + spans);
    }
  }

  /** Looks in all of the cluster's topics that may be the relay's. */
  Unmarked findAmong(Predicate<String> own, Runnable whileWaiting) {
    Set<String> topics = Futures.await(admin.listTopics().names(), whileWaiting);
    return find(partitionsOf(topics.stream().filter(own).toList(), whileWaiting), whileWaiting);
  }

  private Unmarked find(Collection<TopicPartition> partitions, Runnable whileWaiting) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      Optional<TransactionDescription> last = last(whileWaiting);
      if (last.isEmpty()) {
        return new Unmarked(List.of(), false);
      }
      if (!ENDING.contains(last.get().state())) {
        List<Span> spans = openSpans(partitions, last.get().producerId(), whileWaiting);
        // An earlier leader may have gone on meanwhile.
        if (spans.isEmpty() || last(whileWaiting).equals(last)) {
          return new Unmarked(spans, last.get().state() == TransactionState.COMPLETE_COMMIT);
        }
      }
      Futures.pause(Duration.ofMillis(2));
      whileWaiting.run();
    }
    throw new IllegalStateException(
        "Kafka has not ended the last transaction of " + transactionalId);
  }

  private Optional<TransactionDescription> last(Runnable whileWaiting) {
    try {
      return Optional.of(
          Futures.await(
              admin.describeTransactions(List.of(transactionalId)).description(transactionalId),
              whileWaiting));
    } catch (TransactionalIdNotFoundException firstStart) {
      return Optional.empty();
    }
  }

  private List<Span> openSpans(
      Collection<TopicPartition> partitions, long producerId, Runnable whileWaiting) {
    Map<TopicPartition, Long> ends =
        ends(partitions, IsolationLevel.READ_UNCOMMITTED, whileWaiting);
    // Only a partition that holds readers back is asked for its producers, which can be many.
    ends(partitions, IsolationLevel.READ_COMMITTED, whileWaiting)
        .forEach(
            (partition, readable) -> {
              if (readable >= requireNonNull(ends.get(partition))) {
                ends.remove(partition);
              }
            });
    List<Span> spans = new ArrayList<>();
    var producers = Futures.await(admin.describeProducers(ends.keySet()).all(), whileWaiting);
    ends.forEach(
        (at, end) ->
            requireNonNull(producers.get(at)).activeProducers().stream()
                .filter(producer -> producer.producerId() == producerId)
                .flatMapToLong(producer -> producer.currentTransactionStartOffset().stream())
                .forEach(start -> spans.add(new Span(at.topic(), at.partition(), start, end))));
    return spans;
  }

  private List<TopicPartition> partitionsOf(Collection<String> topics, Runnable whileWaiting) {
    List<TopicPartition> partitions = new ArrayList<>();
    for (TopicDescription topic :
        Futures.await(admin.describeTopics(topics).allTopicNames(), whileWaiting).values()) {
      for (TopicPartitionInfo info : topic.partitions()) {
        TopicPartition partition = new TopicPartition(topic.name(), info.partition());
        if (info.leader() == null || info.leader().isEmpty()) {
          throw new IllegalStateException(
              "Kafka has no leader for " + partition + ", where a transaction may be open");
        }
        partitions.add(partition);
      }
    }
    return partitions;
  }

  private Map<TopicPartition, Long> ends(
      Collection<TopicPartition> partitions, IsolationLevel level, Runnable whileWaiting) {
    Map<TopicPartition, OffsetSpec> latest =
        partitions.stream().collect(toMap(partition -> partition, unused -> OffsetSpec.latest()));
    return Futures.await(
            admin.listOffsets(latest, new ListOffsetsOptions(level)).all(), whileWaiting)
        .entrySet()
        .stream()
        .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
  }
}
