package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import dev.waybill.store.BinaryCopy;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;

/** One consumer's rows in {@code waybill.processed_event}, and the horizon that pruning leaves. */
final class ProcessedTable {
  private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

  private static final int WORTH_A_COPY = 100;

  /** Duplicates come in runs, and each refused copy is an error in the server's log. */
  private static final Duration WARY_FOR = Duration.ofMinutes(1);

  /**
   * Why an event that has no mark may yet have been seen.
   *
   * @param behindHorizon whether the id of an event of that time could have been pruned
   * @param heldOrDiscarded whether the consumer has any such event
   */
  record BlindSpots(Predicate<Instant> behindHorizon, boolean heldOrDiscarded) {}

  /** An event of the batch was marked already. */
  static final class Repeated extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final JdbcTemplate jdbc;
  private final String consumer;
  private volatile Deadline hopefulFrom = Deadline.now();

  ProcessedTable(JdbcTemplate jdbc, String consumer) {
    this.jdbc = jdbc;
    this.consumer = consumer;
  }

  /**
   * Like {@link #mark} and several times as fast, but it counts on all the events being new. If one
   * is not, this throws {@link Repeated}, and the transaction has to be run again.
   */
  List<Received> markHopefully(List<Received> events) {
    if (events.size() < WORTH_A_COPY || !hopefulFrom.hasPassed()) {
      return mark(events);
    }
    try {
      jdbc.execute((Connection connection) ->
          BinaryCopy.into(
              connection,
              "waybill.processed_event (consumer, event_id, event_time)",
              events,
              event -> new Object[] {consumer, event.id(), clamped(event.time())}));
      return events;
    } catch (DuplicateKeyException _) {
      hopefulFrom = Deadline.after(WARY_FOR);
      throw new Repeated();
    }
  }

  /** Marks the events as processed. Returns, in order and once each, those that were not. */
  List<Received> mark(List<Received> events) {
    if (events.isEmpty()) {
      return events;
    }
    Set<UUID> unseen = new HashSet<>(events.size() * 2);
    jdbc.query(
        """
        INSERT INTO waybill.processed_event (consumer, event_id, event_time)
        SELECT ?, id, timestamptz 'epoch' + micros * interval '1 microsecond'
        FROM unnest(?::uuid[], ?::bigint[]) AS batch (id, micros)
        ON CONFLICT DO NOTHING RETURNING event_id
        """,
        row -> {
          unseen.add(row.getObject(1, UUID.class));
        },
        consumer,
        ids(events),
        events.stream().mapToLong(event -> micros(event.time())).toArray());
    return events.stream().filter(event -> unseen.remove(event.id())).toList();
  }

  void unmark(List<Received> events) {
    if (!events.isEmpty()) {
      jdbc.update(
          "DELETE FROM waybill.processed_event WHERE consumer = ? AND event_id = ANY (?::uuid[])",
          consumer,
          ids(events));
    }
  }

  /** Ask after {@link #mark}, so that whatever pruning the marks have seen is reflected. */
  BlindSpots blindSpots() {
    return requireNonNull(
        jdbc.queryForObject(
            """
            SELECT pruned_through,
                   EXISTS (SELECT FROM waybill.held_key WHERE owner = c.name)
                     OR EXISTS (SELECT FROM waybill.discarded_event WHERE owner = c.name)
            FROM waybill.consumer c WHERE name = ?
            """,
            (row, _) -> {
              OffsetDateTime horizon = row.getObject(1, OffsetDateTime.class);
              long through = horizon == null ? -1 : micros(horizon.toInstant());
              return new BlindSpots(time -> micros(time) <= through, row.getBoolean(2));
            },
            consumer));
  }

  /** Deletes some ids and moves the horizon past them, atomically. Returns how many. */
  int prune(Duration retention, int limit) {
    return requireNonNull(
        jdbc.queryForObject(
            """
            WITH pruned AS (
              DELETE FROM waybill.processed_event WHERE consumer = ? AND ctid = ANY (ARRAY(
                SELECT ctid FROM waybill.processed_event
                WHERE consumer = ? AND processed_at < now() - ?::interval
                  AND event_time < now() - ?::interval
                LIMIT ?))
              RETURNING event_time),
            horizon AS (
              UPDATE waybill.consumer
              SET pruned_through = greatest(pruned_through, (SELECT max(event_time) FROM pruned))
              WHERE name = ? AND EXISTS (SELECT FROM pruned))
            SELECT count(*) FROM pruned
            """,
            Integer.class,
            consumer,
            consumer,
            retention.toString(),
            retention.toString(),
            limit,
            consumer));
  }

  void clear() {
    jdbc.update("DELETE FROM waybill.processed_event WHERE consumer = ?", consumer);
    jdbc.update("UPDATE waybill.consumer SET pruned_through = NULL WHERE name = ?", consumer);
  }

  private static UUID[] ids(List<Received> events) {
    return events.stream().map(Received::id).toArray(UUID[]::new);
  }

  private static long micros(Instant time) {
    Instant clamped = clamped(time);
    return clamped.getEpochSecond() * 1_000_000 + clamped.getNano() / 1000;
  }

  /** So that no producer's clock can make the marking of a batch fail. */
  private static Instant clamped(Instant time) {
    return time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time.isAfter(LATEST) ? LATEST : time;
  }
}
