package dev.waybill.server.audit;

import dev.waybill.events.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the selected events span, which tells where else to look for them. */
final class Extent {
  /** Record timestamps come from the relay's clock, and event times from the database's. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(10);

  private static final int FEW = 5000;

  private final Topics topics;
  private final List<String> types = new ArrayList<>();
  private final Map<String, Integer> typeNumbers = new HashMap<>();
  private final Map<UUID, Written> first = new HashMap<>();
  private Instant earliest = Instant.MAX;

  Extent(Topics topics) {
    this.topics = topics;
  }

  /** Returns the number of the event's type. */
  int include(Written event) {
    if (event.at().isBefore(earliest)) {
      earliest = event.at();
    }
    if (first.size() <= FEW) {
      first.put(event.id(), event);
    }
    return typeNumbers.computeIfAbsent(
        event.type(),
        type -> {
          types.add(type);
          return types.size() - 1;
        });
  }

  boolean isEmpty() {
    return types.isEmpty();
  }

  boolean has(String type) {
    return typeNumbers.containsKey(type);
  }

  String type(int number) {
    return types.get(number);
  }

  String topicOf(String type) {
    return topics.topicOf(type);
  }

  Set<String> topics() {
    return types.stream().map(this::topicOf).collect(Collectors.toSet());
  }

  Instant earliest() {
    return earliest;
  }

  Instant from() {
    return earliest.minus(CLOCK_SKEW);
  }

  /** Exact for a few events, and otherwise true. */
  boolean mayInclude(UUID id) {
    return first.size() > FEW || first.containsKey(id);
  }

  UUID @Nullable [] idsIfFew() {
    return first.size() <= FEW ? first.keySet().toArray(UUID[]::new) : null;
  }

  /** All of the events, if they are few. */
  Collection<Written> firstEvents() {
    return first.values();
  }
}
