package dev.waybill.server.audit;

import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.access.Verdict;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One event, or an aggregate's events in order, from commit to each consumer.
 *
 * @param earlier how many older events are left out
 * @param readToEnd false if Kafka has later records, which were not searched for copies
 */
public record Trace(
    Verdict verdict, List<Entry> events, long earlier, boolean readToEnd, List<Unreached> unchecked)
    implements Report {
  private static final int MAX_EVENTS = 1000;

  /** An event's contents and where it has got to. */
  public record Entry(Contents contents, Journey journey) {}

  /** Payloads are shown for a single event only. */
  public static Trace of(Systems systems, Selection selection, boolean withPayload)
      throws SQLException, IOException {
    record Found(Written event, Contents contents) {}
    Deque<Found> latest = new ArrayDeque<>();
    AtomicLong earlier = new AtomicLong();
    boolean reveal = withPayload && selection.id() != null;
    OutboxScan.Visitor keepLatest =
        (message, writtenAt, relayed) -> {
          Contents contents =
              Contents.of(message.key(), message.value(), message.headers(), reveal);
          latest.add(new Found(Written.of(message, writtenAt, relayed), contents));
          if (latest.size() > MAX_EVENTS) {
            latest.remove();
            earlier.incrementAndGet();
          }
        };
    Audit.Source outbox =
        (connection, sink) -> {
          new OutboxScan(selection).inOrder(connection, keepLatest);
          if (latest.isEmpty()) {
            throw new OperationException(
                "The outbox has no such event: it was never committed, or has been cleaned up.");
          }
          latest.forEach(found -> sink.accept(found.event()));
        };
    Map<UUID, Journey> journeys = new HashMap<>();
    Audit.Coverage coverage =
        Audit.run(
            systems,
            outbox,
            KafkaScan.Reach.NEARBY,
            journey -> journeys.put(journey.id(), journey));
    List<Entry> entries =
        latest.stream()
            .map(found ->
                new Entry(found.contents(), requireNonNull(journeys.get(found.event().id()))))
            .toList();
    Tally tally = new Tally(0);
    journeys.values().forEach(tally::add);
    Verdict verdict = tally.conclude(selection, coverage.unreached()).verdict();
    return new Trace(verdict, entries, earlier.get(), coverage.readToEnd(), coverage.unreached());
  }
}
