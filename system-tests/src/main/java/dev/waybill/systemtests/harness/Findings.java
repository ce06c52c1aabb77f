package dev.waybill.systemtests.harness;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts broken promises, and names the first few of each kind. */
public final class Findings {
  /** What can go wrong with an event. */
  public enum Kind {
    LOST,
    DUPLICATED,
    REORDERED,
    INVENTED,
    ALTERED
  }

  private static final int EXAMPLES = 5;

  private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
  private final Map<Kind, List<String>> examples = new EnumMap<>(Kind.class);

  void add(Kind kind, long count, String example) {
    counts.merge(kind, count, Long::sum);
    List<String> named = examples.computeIfAbsent(kind, _ -> new ArrayList<>());
    if (named.size() < EXAMPLES) {
      named.add(example);
    }
  }

  Findings copy() {
    var copy = new Findings();
    copy.counts.putAll(counts);
    examples.forEach((kind, named) -> copy.examples.put(kind, new ArrayList<>(named)));
    return copy;
  }

  /** Has only the kinds that occurred. */
  public Map<Kind, Long> counts() {
    return Map.copyOf(counts);
  }

  public void requireNone(String subject) {
    if (!counts.isEmpty()) {
      throw new AssertionError(subject + ": " + this);
    }
  }

  @Override
  public String toString() {
    return Stream.of(Kind.values()).map(this::describe).collect(Collectors.joining(", "));
  }

  private String describe(Kind kind) {
    return counts.getOrDefault(kind, 0L)
        + " "
        + kind.name().toLowerCase(Locale.ROOT)
        + (examples.containsKey(kind) ? " " + examples.get(kind) : "");
  }
}
