package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import dev.waybill.inbox.OffsetTable.Place;
import dev.waybill.inbox.Triage.Diverted;
import dev.waybill.store.held.Delivery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** Takes what a poll brought into the database: in one transaction, if all goes well. */
final class NewEvents {
  private record Outcome(
      int consumed, Map<TopicPartition, Long> next, int processed, int duplicates, int skipped) {}

  private final InboxConsumer consumer;
  private final Cursor cursor;
  private final Failures failures;
  private final Window window;

  NewEvents(InboxConsumer consumer, Cursor cursor) {
    this.consumer = consumer;
    this.cursor = cursor;
    this.failures = new Failures(consumer);
    this.window = new Window(consumer.settings().batchSize());
  }

  /**
   * Returns whether it got through all the events before the deadline. The cursor says how far.
   *
   * @param ends where the poll ended, which can be past transaction markers
   */
  boolean take(List<Received> events, Map<TopicPartition, Long> ends, Deadline deadline) {
    int done = 0;
    do {
      int end = Math.min(events.size(), done + window.size());
      done += takeBatch(events.subList(done, end), end == events.size() ? ends : Map.of());
    } while (done < events.size() && !deadline.hasPassed());
    return done == events.size();
  }

  /** Moves past offsets that hold no event. */
  void skipTo(Map<TopicPartition, Long> next) {
    commit(next, _ -> {});
  }

  private int takeBatch(List<Received> batch, Map<TopicPartition, Long> ends) {
    try {
      // A crash before this commit repeats the batch. One after it repeats nothing.
      Outcome outcome = HandlerTransaction.run(consumer, t -> deliver(t, batch, ends));
      cursor.advance(outcome.next());
      window.succeeded(outcome.consumed());
      consumer.tally().processed().add(outcome.processed());
      consumer.tally().duplicates().add(outcome.duplicates());
      consumer.tally().skipped().add(outcome.skipped());
      return outcome.consumed();
    } catch (ProcessedTable.Repeated beforeAnyHandler) {
      return 0;
    } catch (HandlerFailure failure) {
      if (!failures.isolate(failure, batch, window)) {
        return 0;
      }
      holdFailed(batch.getFirst(), failure);
      return 1;
    }
  }

  private Outcome deliver(
      HandlerTransaction transaction, List<Received> batch, Map<TopicPartition, Long> ends) {
    Map<TopicPartition, Long> batchEnds = nextAfter(batch);
    batchEnds.putAll(ends);
    Map<TopicPartition, Place> places = lock(batchEnds.keySet());
    List<Received> unseen =
        consumer
            .processed()
            .markHopefully(batch.stream().filter(e -> e.wanted() && isUnread(e, places)).toList());
    Triage triage = triage(unseen, places);

    int processed = transaction.call(triage.deliverable());

    List<Received> postponed = triage.deliverable().subList(processed, triage.deliverable().size());
    List<Received> consumed =
        postponed.isEmpty() ? batch : batch.subList(0, batch.indexOf(postponed.getFirst()));
    Map<TopicPartition, Long> next = postponed.isEmpty() ? batchEnds : nextAfter(consumed);
    consumer.offsets().advance(next);
    consumer.processed().unmark(postponed);
    consumer.processed().unmark(triage.diverted().stream().map(Diverted::event).toList());
    List<Diverted> diverted =
        triage.diverted().stream()
            .filter(d -> d.delivery().offset() < next.getOrDefault(d.event().partition(), 0L))
            .toList();
    hold(diverted);
    int skipped = (int) consumed.stream().filter(event -> !event.wanted()).count();
    int duplicates = consumed.size() - processed - diverted.size() - skipped;
    return new Outcome(consumed.size(), next, processed, duplicates, skipped);
  }

  /** An event that is held already, or was discarded, is unprocessed, and yet a duplicate. */
  private Triage triage(List<Received> unseen, Map<TopicPartition, Place> places) {
    ProcessedTable.BlindSpots blindSpots = consumer.processed().blindSpots();
    Predicate<Instant> behindHorizon = blindSpots.behindHorizon();
    if (!blindSpots.heldOrDiscarded()) {
      return new Triage(unseen, Set.of(), places, behindHorizon);
    }
    Set<UUID> heldIds = consumer.held().idsAmong(unseen);
    var isHeld =
        unseen.stream().collect(Collectors.partitioningBy(event -> heldIds.contains(event.id())));
    consumer.processed().unmark(requireNonNull(isHeld.get(true)));
    return new Triage(
        requireNonNull(isHeld.get(false)),
        consumer.held().keysAmong(unseen),
        places,
        behindHorizon);
  }

  private void hold(List<Diverted> diverted) {
    if (diverted.isEmpty()) {
      return;
    }
    consumer.held().hold(diverted.stream().map(Diverted::delivery).toList());
    Map<String, List<Delivery>> byProblem = new HashMap<>();
    for (Diverted one : diverted) {
      if (one.problem() != null) {
        byProblem.computeIfAbsent(one.problem(), _ -> new ArrayList<>()).add(one.delivery());
      }
    }
    byProblem.forEach((problem, deliveries) -> failures.park(deliveries, problem));
  }

  private void holdFailed(Received event, HandlerFailure failure) {
    commit(
        nextAfter(List.of(event)),
        places -> {
          // Another instance may have dealt with it, or the commit got through after all.
          if (isUnread(event, places)) {
            consumer.held().hold(List.of(event.delivery()));
            failures.record(event, failure, 1);
          }
        });
  }

  private void commit(Map<TopicPartition, Long> next, Consumer<Map<TopicPartition, Place>> work) {
    consumer
        .database()
        .transaction()
        .executeWithoutResult(_ -> {
          work.accept(lock(next.keySet()));
          consumer.offsets().advance(next);
        });
    cursor.advance(next);
  }

  private Map<TopicPartition, Place> lock(Set<TopicPartition> partitions) {
    Map<TopicPartition, Place> places = consumer.offsets().lock(partitions);
    cursor.check(partitions, places);
    return places;
  }

  private static boolean isUnread(Received event, Map<TopicPartition, Place> places) {
    return event.delivery().offset() >= requireNonNull(places.get(event.partition())).next();
  }

  private static Map<TopicPartition, Long> nextAfter(List<Received> events) {
    Map<TopicPartition, Long> next = new HashMap<>();
    for (int i = 0; i < events.size(); i++) {
      Received event = events.get(i);
      if (i + 1 == events.size() || !events.get(i + 1).partition().equals(event.partition())) {
        next.put(event.partition(), event.delivery().offset() + 1);
      }
    }
    return next;
  }
}
