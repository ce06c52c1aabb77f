package dev.waybill.relay.protocol;

import dev.waybill.relay.protocol.Broker.Refusal;
import dev.waybill.store.held.Delivery;
import dev.waybill.store.held.HeldKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Splits a batch into what Kafka takes, and what it refuses or must wait behind a refused event.
 */
final class Triage {
  private final List<Delivery> batch;
  private final BitSet held = new BitSet();
  private final Set<HeldKey> blockedKeys;
  private final Map<String, String> refusedTopics = new HashMap<>();
  private final Map<HeldKey, String> causes = new HashMap<>();

  Triage(List<Delivery> batch, Set<HeldKey> alreadyHeld) {
    this.batch = batch;
    this.blockedKeys = new HashSet<>(alreadyHeld);
    if (!alreadyHeld.isEmpty()) {
      markBlocked(0, batch.size());
    }
  }

  /**
   * Halves the batch, in transactions that are all aborted, down to the events that fail alone. An
   * error in a larger send proves nothing: a record also gets its neighbour's.
   *
   * @param afterProbe renews the lease
   */
  void findRefused(Broker broker, Runnable afterProbe) {
    search(0, batch.size(), broker, afterProbe);
  }

  private void search(int from, int to, Broker broker, Runnable afterProbe) {
    markBlocked(from, to);
    List<Delivery> suspects = toSend(from, to);
    if (suspects.isEmpty()) {
      return;
    }
    Optional<Refusal> refusal = broker.prepare(suspects, null);
    afterProbe.run();
    if (refusal.isEmpty()) {
      broker.abort();
    } else if (to - from > 1) {
      int middle = (from + to) >>> 1;
      search(from, middle, broker, afterProbe);
      search(middle, to, broker, afterProbe);
    } else {
      if (refusal.get().wholeTopic()) {
        refusedTopics.put(batch.get(from).topic(), refusal.get().cause());
      }
      refuse(from, refusal.get().cause());
    }
  }

  private void markBlocked(int from, int to) {
    for (int i = from; i < to; i++) {
      String topicCause = refusedTopics.get(batch.get(i).topic());
      if (blockedKeys.contains(batch.get(i).key())) {
        held.set(i);
      } else if (topicCause != null) {
        refuse(i, topicCause);
      }
    }
  }

  private void refuse(int index, String cause) {
    held.set(index);
    blockedKeys.add(batch.get(index).key());
    causes.put(batch.get(index).key(), cause);
  }

  List<Delivery> toSend() {
    return held.isEmpty() ? batch : toSend(0, batch.size());
  }

  private List<Delivery> toSend(int from, int to) {
    return IntStream.range(from, to).filter(i -> !held.get(i)).mapToObj(batch::get).toList();
  }

  boolean sends(int index) {
    return !held.get(index);
  }

  List<Delivery> toHold() {
    List<Delivery> toHold = new ArrayList<>();
    held.stream().forEach(index -> toHold.add(batch.get(index)));
    return toHold;
  }

  /** For each key that this batch blocks, why its first held event was refused. */
  Map<HeldKey, String> causes() {
    return causes;
  }
}
