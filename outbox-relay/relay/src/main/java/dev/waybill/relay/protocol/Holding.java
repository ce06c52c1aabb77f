package dev.waybill.relay.protocol;

import dev.waybill.store.held.Delivery;
import dev.waybill.store.held.HeldEvent;
import dev.waybill.store.held.HeldKey;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The relay's held events. Each call is one transaction on the leader's session. */
public interface Holding {

  boolean isEmpty();

  Set<HeldKey> among(Set<HeldKey> keys);

  /** Queues the events, and parks the first of each key that has a cause. */
  void hold(List<Delivery> deliveries, Map<HeldKey, String> causes, long stamp);

  /** Carries out operators' discards, then returns events to send again, each key's in order. */
  List<HeldEvent> due();

  void release(List<HeldEvent> events, long stamp);

  void park(Map<HeldKey, String> causes);

  /** Undoes the holds and releases stamped above this number, and finishes the rest. */
  void settle(long committed);

  /** Moves held events to the topics that their types have now. */
  void reroute();
}
