package dev.waybill.server.audit;

import dev.waybill.events.Topics;
import dev.waybill.store.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
  private final Set<UUID> firstIds = new HashSet<>();
  private Instant earliest = Instant.MAX;

  Extent(Topics topics) {
    this.topics = topics;
  }

  /** Returns the number of the event's type. */
  int include(Message message, Instant writtenAt) {
    if (writtenAt.isBefore(earliest)) {
      earliest = writtenAt;
    }
    if (firstIds.size() <= FEW) {
      firstIds.add(message.id());
    }
    return typeNumbers.computeIfAbsent(
        message.type(),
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

  Instant from() {
    return earliest.minus(CLOCK_SKEW);
  }

  /** Exact for a few events, and otherwise true. */
  boolean mayInclude(UUID id) {
    return firstIds.size() > FEW || firstIds.contains(id);
  }

  UUID @Nullable [] idsIfFew() {
    return firstIds.size() <= FEW ? firstIds.toArray(UUID[]::new) : null;
  }
}
