package dev.waybill.server.audit;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.access.Verdict;
import dev.waybill.server.audit.Verification.Finding;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Counts every journey, and keeps a bounded number of findings. */
final class Tally {
  private static final Comparator<Finding> EARLIEST_FIRST =
      Comparator.comparing(Finding::writtenAt)
          .thenComparing(finding -> finding.id().toString())
          .thenComparing(Finding::place);

  private final int limit;
  private final Map<Outcome, Long> eventsWith = new EnumMap<>(Outcome.class);
  private final Map<String, Map<Outcome, Long>> places = new TreeMap<>();
  private final Map<Outcome, NavigableSet<Finding>> findings = new EnumMap<>(Outcome.class);
  private long events;
  private long unlisted;

  Tally(int limit) {
    this.limit = limit;
  }

  void add(Journey journey) {
    events++;
    Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
    for (Journey.Stop stop : journey.stops()) {
      places
          .computeIfAbsent(stop.place(), _ -> new EnumMap<>(Outcome.class))
          .merge(stop.outcome(), 1L, Long::sum);
      if (stop.outcome() != Outcome.ARRIVED && !stop.detail().equals(Journey.Stop.NOT_IN_KAFKA)) {
        outcomes.add(stop.outcome());
        list(journey, stop);
      }
    }
    outcomes.forEach(outcome -> eventsWith.merge(outcome, 1L, Long::sum));
  }

  Verification conclude(Selection selection, List<Unreached> unreached) {
    if (events == 0 && selection.namesEvents()) {
      throw new OperationException("The outbox has no such event, so nothing was checked.");
    }
    return new Verification(
        Verdict.of(
            eventsWith.keySet().stream().anyMatch(Outcome::isFinding),
            !unreached.isEmpty() || count(Outcome.TOO_OLD) > 0),
        selection,
        events,
        count(Outcome.MISSING),
        count(Outcome.DUPLICATED),
        count(Outcome.ALTERED),
        count(Outcome.PARKED),
        count(Outcome.IN_FLIGHT),
        count(Outcome.DISCARDED),
        count(Outcome.TOO_OLD),
        places,
        findings.values().stream().flatMap(Set::stream).toList(),
        unlisted,
        unreached);
  }

  private long count(Outcome outcome) {
    return eventsWith.getOrDefault(outcome, 0L);
  }

  private void list(Journey event, Journey.Stop stop) {
    NavigableSet<Finding> kept =
        findings.computeIfAbsent(stop.outcome(), _ -> new TreeSet<>(EARLIEST_FIRST));
    if (kept.size() < limit || (limit > 0 && !event.writtenAt().isAfter(kept.last().writtenAt()))) {
      kept.add(
          new Finding(
              stop.outcome(),
              event.id(),
              event.type(),
              event.writtenAt(),
              stop.place(),
              event.records(),
              stop.detail()));
      if (kept.size() <= limit) {
        return;
      }
      kept.pollLast();
    }
    unlisted++;
  }
}
