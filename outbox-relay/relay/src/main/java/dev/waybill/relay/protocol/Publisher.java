package dev.waybill.relay.protocol;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.waybill.relay.protocol.Broker.Refusal;
import dev.waybill.store.held.Delivery;
import dev.waybill.store.held.HeldEvent;
import dev.waybill.store.held.HeldKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Commits events and the position after them as one, holding back what Kafka refuses. */
final class Publisher {
  private final Broker broker;
  private final Holding holding;
  private final Observer observer;
  private boolean anyHeld;

  /** Never used twice, so that a backup of the database cannot pass for a later state. */
  private long lastStamp;

  Publisher(Broker broker, Holding holding, Observer observer, long lastStamp) {
    this.lastStamp = lastStamp;
    this.broker = broker;
    this.holding = holding;
    this.observer = observer;
    this.anyHeld = !holding.isEmpty();
  }

  static void commitAlone(Broker broker, Position position) {
    requireAccepted(broker.prepare(List.of(), position));
    broker.commit();
  }

  /** Returns the position as committed. */
  Position publish(List<Delivery> batch, Position after) {
    Set<HeldKey> blocked =
        anyHeld ? holding.among(batch.stream().map(Delivery::key).collect(toSet())) : Set.of();
    Triage triage = new Triage(batch, blocked);
    long stamp = ++lastStamp;
    Position next =
        prepare(triage, () -> after.next(triage.toHold().isEmpty() ? after.heldStamp() : stamp));
    List<Delivery> held = triage.toHold();
    if (!held.isEmpty()) {
      // A crash from here to the commit leaves stamps that the next leader undoes.
      holding.hold(held, triage.causes(), stamp);
      anyHeld = true;
    }
    broker.commit();
    if (!held.isEmpty()) {
      holding.settle(stamp);
    }
    report(batch.size() - held.size(), triage.causes());
    return next;
  }

  /** Sends one batch of the held events that are due. Empty if there were none. */
  Optional<Position> retryDue(Position position) {
    List<HeldEvent> due = anyHeld ? holding.due() : List.of();
    if (due.isEmpty()) {
      anyHeld = anyHeld && !holding.isEmpty();
      return Optional.empty();
    }
    Triage triage = new Triage(due.stream().map(HeldEvent::delivery).toList(), Set.of());
    long stamp = ++lastStamp;
    Position next = prepare(triage, () -> position.next(stamp));
    List<HeldEvent> sent =
        IntStream.range(0, due.size()).filter(triage::sends).mapToObj(due::get).toList();
    // A crash from here to the commit leaves stamps that the next leader undoes.
    holding.release(sent, stamp);
    broker.commit();
    holding.settle(stamp);
    // Only now is each refused event the first of its key. A crash here tries it once more.
    holding.park(triage.causes());
    report(sent.size(), triage.causes());
    return Optional.of(next);
  }

  private Position prepare(Triage triage, Supplier<Position> position) {
    Position next = position.get();
    if (broker.prepare(triage.toSend(), next).isPresent()) {
      triage.findRefused(broker, holding::isEmpty);
      next = position.get();
      requireAccepted(broker.prepare(triage.toSend(), next));
    }
    return next;
  }

  private static void requireAccepted(Optional<Refusal> refusal) {
    if (refusal.isPresent()) {
      throw new IllegalStateException(
          "Kafka refused a transaction, but none of its events alone: " + refusal.get().cause());
    }
  }

  private void report(int published, Map<HeldKey, String> causes) {
    observer.published(published);
    causes.values().stream()
        .collect(groupingBy(cause -> cause, counting()))
        .forEach((cause, events) -> observer.parked(events.intValue(), cause));
  }
}
