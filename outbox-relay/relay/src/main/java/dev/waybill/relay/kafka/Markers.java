package dev.waybill.relay.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.waybill.relay.protocol.Broker.Last;
import dev.waybill.relay.protocol.Broker.Outcome;
import dev.waybill.relay.protocol.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds where the relay's last transaction lacks the marker that ends it. Kafka 4.3 and 4.4 skip a
 * partition that has no leader just then (KAFKA-20734). The records there would share the outcome
 * of the next transaction.
 */
final class Markers {
  private static final Logger LOG = LoggerFactory.getLogger(Markers.class);

  /** The markers follow a commit by a round trip or two, unless the brokers are busy. */
  private static final int EAGER_LOOKS = 4;

  private static final Duration PAUSE = Duration.ofMillis(1);
  private static final Duration USUAL_WAIT = Duration.ofMillis(20);
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final Set<TransactionState> ENDING =
      Set.of(
          TransactionState.PREPARE_COMMIT,
          TransactionState.PREPARE_ABORT,
          TransactionState.PREPARE_EPOCH_FENCE);

  private final Admin admin;
  private final String transactionalId;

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
    long start = System.nanoTime();
    for (int look = 0; !open.isEmpty() && !hasPassed(USUAL_WAIT, start); look++) {
      if (look >= EAGER_LOOKS) {
        Futures.pause(PAUSE);
      }
      Map<TopicPartition, Long> readable =
          ends(open.keySet(), IsolationLevel.READ_COMMITTED, () -> {});
      open.entrySet().removeIf(own -> own.getValue() < requireNonNull(readable.get(own.getKey())));
    }
    // Another writer's open transaction holds readers back too.
    List<Span> spans = open.isEmpty() ? List.of() : find(open.keySet(), () -> {}).unmarked();
    if (!spans.isEmpty()) {
      throw new IllegalStateException("Kafka ended a transaction without marking it in " + spans);
    }
  }

  /** Throws if one of the topics' partitions has no leader to ask. */
  Last findIn(Collection<String> topics, Runnable whileWaiting) {
    return find(partitionsOf(topics, whileWaiting), whileWaiting);
  }

  private Last find(Collection<TopicPartition> partitions, Runnable whileWaiting) {
    for (long start = System.nanoTime(); !hasPassed(PATIENCE, start); ) {
      Optional<TransactionDescription> last = describe(whileWaiting);
      if (last.isEmpty()) {
        return new Last(Outcome.ABORTED_OR_FORGOTTEN, List.of());
      }
      if (!ENDING.contains(last.get().state())) {
        List<Span> spans = openSpans(partitions, last.get().producerId(), whileWaiting);
        // An earlier leader may have gone on meanwhile.
        if (spans.isEmpty() || describe(whileWaiting).equals(last)) {
          return new Last(outcomeOf(last.get().state()), spans);
        }
      }
      Futures.pause(PAUSE);
      whileWaiting.run();
    }
    throw new IllegalStateException(
        "Kafka has not ended the last transaction of " + transactionalId);
  }

  private static Outcome outcomeOf(TransactionState state) {
    return switch (state) {
      case ONGOING -> Outcome.OPEN;
      case COMPLETE_COMMIT -> Outcome.COMMITTED;
      default -> Outcome.ABORTED_OR_FORGOTTEN;
    };
  }

  private static boolean hasPassed(Duration duration, long startNanos) {
    return System.nanoTime() - startNanos >= duration.toNanos();
  }

  private Optional<TransactionDescription> describe(Runnable whileWaiting) {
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
        .forEach((partition, readable) -> {
          if (readable >= requireNonNull(ends.get(partition))) {
            ends.remove(partition);
          }
        });
    List<Span> spans = new ArrayList<>();
    var producers = Futures.await(admin.describeProducers(ends.keySet()).all(), whileWaiting);
    ends.forEach((at, end) ->
        requireNonNull(producers.get(at)).activeProducers().stream()
            .filter(producer -> producer.producerId() == producerId)
            .flatMapToLong(producer -> producer.currentTransactionStartOffset().stream())
            .forEach(start -> spans.add(new Span(at.topic(), at.partition(), start, end))));
    return spans;
  }

  private List<TopicPartition> partitionsOf(Collection<String> topics, Runnable whileWaiting) {
    List<TopicPartition> partitions = new ArrayList<>();
    for (var topic : admin.describeTopics(topics).topicNameValues().entrySet()) {
      try {
        for (TopicPartitionInfo info : Futures.await(topic.getValue(), whileWaiting).partitions()) {
          TopicPartition partition = new TopicPartition(topic.getKey(), info.partition());
          if (info.leader() == null || info.leader().isEmpty()) {
            throw new IllegalStateException(
                "Kafka has no leader for " + partition + ", where a transaction may be open");
          }
          partitions.add(partition);
        }
      } catch (UnknownTopicOrPartitionException | TopicAuthorizationException retired) {
        LOG.debug("{} is no longer the relay's", topic.getKey());
      }
    }
    return partitions;
  }

  private Map<TopicPartition, Long> ends(
      Collection<TopicPartition> partitions, IsolationLevel level, Runnable whileWaiting) {
    Map<TopicPartition, OffsetSpec> latest =
        partitions.stream().collect(toMap(partition -> partition, _ -> OffsetSpec.latest()));
    return Futures.await(
            admin.listOffsets(latest, new ListOffsetsOptions(level)).all(), whileWaiting)
        .entrySet()
        .stream()
        .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
  }
}
