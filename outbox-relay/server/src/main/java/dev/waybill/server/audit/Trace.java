package dev.waybill.server.audit;

import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.access.Rows;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.access.Verdict;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * One event, or an aggregate's events in order, from commit to each consumer.
 *
 * @param earlier how many older events are left out
 */
public record Trace(Verdict verdict, List<Entry> events, long earlier, List<Unreached> unchecked)
    implements Report {
  private static final int MAX_EVENTS = 1000;

  /** An event's contents and where it has got to. */
  public record Entry(Contents contents, Journey journey) {}

  /** Payloads are shown for a single event only. */
  public static Trace of(Systems systems, Selection selection, boolean withPayload)
      throws SQLException, IOException {
    record Found(UUID id, Instant writtenAt, Contents contents) {}
    Deque<Found> latest = new ArrayDeque<>();
    AtomicLong earlier = new AtomicLong();
    boolean reveal = withPayload && selection.id() != null;
    try (Connection connection = systems.database()) {
      Rows.freeze(connection);
      new OutboxScan(selection)
          .inOrder(
              connection,
              (message, writtenAt, relayed) -> {
                Contents contents =
                    Contents.of(message.key(), message.value(), message.headers(), reveal);
                latest.add(new Found(message.id(), writtenAt, contents));
                if (latest.size() > MAX_EVENTS) {
                  latest.remove();
                  earlier.incrementAndGet();
                }
              });
    }
    if (latest.isEmpty()) {
      throw new OperationException(
          "The outbox has no such event: it was never committed, or has been cleaned up.");
    }
    Set<UUID> ids = latest.stream().map(Found::id).collect(Collectors.toSet());
    Map<UUID, Journey> journeys = new HashMap<>();
    List<Unreached> unreached =
        Audit.run(
            systems,
            selection,
            journey -> {
              if (ids.contains(journey.id())) {
                journeys.put(journey.id(), journey);
              }
            });
    List<Entry> entries =
        latest.stream()
            .filter(found -> journeys.containsKey(found.id()))
            .map(found -> new Entry(found.contents(), requireNonNull(journeys.get(found.id()))))
            .toList();
    Tally tally = new Tally(0);
    journeys.values().forEach(tally::add);
    Verdict verdict = tally.conclude(selection, unreached).verdict();
    return new Trace(verdict, entries, earlier.get(), unreached);
  }
}
