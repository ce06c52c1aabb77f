package dev.waybill.relay.protocol;

import static java.util.stream.Collectors.toSet;

import dev.waybill.relay.protocol.SimulatedDatabase.Held;
import dev.waybill.store.held.Delivery;
import dev.waybill.store.held.HeldEvent;
import dev.waybill.store.held.HeldKey;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The held-event tables, through a leader's session. */
record SimulatedHolding(SimulatedTerm term, SimulatedDatabase db) implements Holding {

  @Override
  public boolean isEmpty() {
    return term.call(db.held::isEmpty);
  }

  @Override
  public Set<HeldKey> among(Set<HeldKey> keys) {
    return term.call(() -> heldKeys().stream().filter(keys::contains).collect(toSet()));
  }

  @Override
  public void hold(List<Delivery> deliveries, Map<HeldKey, String> causes, long stamp) {
    term.run(() -> {
      for (Delivery delivery : deliveries) {
        long position = db.held.isEmpty() ? 1 : db.held.getLast().position() + 1;
        db.held.add(new Held(position, delivery, stamp, null));
      }
      db.parked.addAll(causes.keySet());
      db.heldStamp = stamp;
    });
  }

  @Override
  public List<HeldEvent> due() {
    return term.call(() ->
        db.held.stream()
            .filter(held -> !db.parked.contains(held.delivery().key()))
            .limit(3)
            .map(held -> new HeldEvent(held.position(), 0, held.delivery()))
            .toList());
  }

  @Override
  public void release(List<HeldEvent> events, long stamp) {
    Set<Long> positions = events.stream().map(HeldEvent::position).collect(toSet());
    term.run(() -> {
      db.held.replaceAll(held ->
          positions.contains(held.position())
              ? new Held(held.position(), held.delivery(), held.heldIn(), stamp)
              : held);
      db.heldStamp = stamp;
    });
  }

  @Override
  public void park(Map<HeldKey, String> causes) {
    term.run(() -> db.parked.addAll(causes.keySet()));
  }

  @Override
  public void settle(long committed) {
    term.run(() -> {
      db.held.removeIf(held -> held.heldIn() != null && held.heldIn() > committed);
      db.held.removeIf(held -> held.releasedIn() != null && held.releasedIn() <= committed);
      db.held.replaceAll(held -> new Held(held.position(), held.delivery(), null, null));
      db.parked.retainAll(heldKeys());
    });
  }

  @Override
  public void reroute() {}

  private Set<HeldKey> heldKeys() {
    return db.held.stream().map(held -> held.delivery().key()).collect(toSet());
  }
}
