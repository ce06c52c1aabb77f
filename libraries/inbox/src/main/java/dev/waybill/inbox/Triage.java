package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import dev.waybill.events.HeaderNames;
import dev.waybill.inbox.OffsetTable.Place;
import dev.waybill.store.held.Delivery;
import dev.waybill.store.held.HeldKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Sorts a batch's unprocessed events into those for the handlers and those to hold. */
final class Triage {
  static final String TOO_OLD =
      "The event is older than the pruned ids, so it may have been processed already. Retry it by"
          + " its id only if it was not.";

  /**
   * An event to hold.
   *
   * @param problem why to park it; null if it only waits behind its key
   */
  record Diverted(Received event, Delivery delivery, @Nullable String problem) {}

  private final List<Received> deliverable = new ArrayList<>();
  private final List<Diverted> diverted = new ArrayList<>();

  Triage(
      List<Received> events,
      Set<HeldKey> heldKeys,
      Map<TopicPartition, Place> places,
      Predicate<Instant> behindHorizon) {
    Set<HeldKey> blocked = new HashSet<>(heldKeys);
    for (Received event : events) {
      Delivery delivery = event.delivery();
      if (behindHorizon.test(event.time()) && isSentAgain(event, places, behindHorizon)) {
        diverted.add(new Diverted(event, delivery.asMaybeDuplicate(), TOO_OLD));
      } else if (!blocked.isEmpty() && blocked.contains(delivery.key())) {
        diverted.add(new Diverted(event, delivery, null));
      } else if (event.problem() != null) {
        blocked.add(delivery.key());
        diverted.add(new Diverted(event, delivery, event.problem()));
      } else {
        deliverable.add(event);
      }
    }
  }

  List<Received> deliverable() {
    return deliverable;
  }

  List<Diverted> diverted() {
    return diverted;
  }

  /** Replayed, re-read or written to Kafka late, as opposed to a backlog that is merely old. */
  private static boolean isSentAgain(
      Received event, Map<TopicPartition, Place> places, Predicate<Instant> behindHorizon) {
    Delivery delivery = event.delivery();
    return delivery.message().headers().stream().anyMatch(h -> h.name().equals(HeaderNames.REPLAY))
        || delivery.offset() < requireNonNull(places.get(event.partition())).furthest()
        || !behindHorizon.test(Instant.ofEpochMilli(delivery.timestamp()));
  }
}
