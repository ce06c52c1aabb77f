package dev.waybill.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.events.Envelope;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The guard on {@code waybill.guard_mark} and {@code waybill.guard_audit}: two statements a call.
 */
final class GuardTables implements StaleEventGuard {
  private record Mark(String version, UUID eventId) {
    /** By code point and then by id, as PostgreSQL would order the columns. */
    boolean isNewerThan(Mark other) {
      int order = Arrays.compareUnsigned(version.getBytes(UTF_8), other.version.getBytes(UTF_8));
      return order != 0 ? order > 0 : eventId.toString().compareTo(other.eventId.toString()) > 0;
    }
  }

  private final JdbcTemplate jdbc;

  GuardTables(InboxDatabase database) {
    this.jdbc = database.jdbc();
  }

  @Override
  public <T, E extends Envelope<? extends T>> List<E> admit(
      Projection<T> projection, List<E> events) {
    String consumer = HandlerTransaction.currentConsumer();
    if (consumer == null) {
      throw new IllegalStateException("The stale-event guard works only inside a @Handler method");
    }
    String[] subjects = events.stream().map(projection::subjectOf).toArray(String[]::new);
    String[] versions = events.stream().map(projection::versionOf).toArray(String[]::new);
    UUID[] supersededBy = new UUID[events.size()];
    Map<String, Mark> marks = lock(consumer, projection.name(), subjects);
    List<E> admitted = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      Mark newest = requireNonNull(marks.get(subjects[i]));
      Mark mark = new Mark(versions[i], events.get(i).id());
      if (mark.isNewerThan(newest)) {
        marks.put(subjects[i], mark);
        admitted.add(events.get(i));
      } else {
        supersededBy[i] = newest.eventId();
      }
    }
    jdbc.update(
        """
        WITH decided AS (
          INSERT INTO waybill.guard_audit (consumer, projection, subject, version, event_id, event_type, superseded_by)
          SELECT ?, ?, * FROM unnest(?::text[], ?::text[], ?::uuid[], ?::text[], ?::uuid[])
          RETURNING *)
        INSERT INTO waybill.guard_mark (consumer, projection, subject, version, event_id)
        SELECT DISTINCT ON (subject) consumer, projection, subject, version, event_id
        FROM decided WHERE superseded_by IS NULL ORDER BY subject, number DESC
        ON CONFLICT (consumer, projection, subject)
        DO UPDATE SET version = excluded.version, event_id = excluded.event_id
        """,
        consumer,
        projection.name(),
        subjects,
        versions,
        events.stream().map(Envelope::id).toArray(UUID[]::new),
        events.stream().map(Envelope::type).toArray(String[]::new),
        supersededBy);
    return admitted;
  }

  /**
   * A subject's events can come through several topics, and so through several instances at once.
   */
  private Map<String, Mark> lock(String consumer, String projection, String[] subjects) {
    Map<String, Mark> marks = new HashMap<>();
    jdbc.query(
        """
        INSERT INTO waybill.guard_mark AS m (consumer, projection, subject, version, event_id)
        SELECT ?, ?, subject, '', '00000000-0000-0000-0000-000000000000'
        FROM (SELECT DISTINCT unnest(?::text[]) COLLATE "C" AS subject ORDER BY 1) wanted
        ON CONFLICT (consumer, projection, subject) DO UPDATE SET version = m.version
        RETURNING subject, version, event_id
        """,
        row -> {
          marks.put(row.getString(1), new Mark(row.getString(2), row.getObject(3, UUID.class)));
        },
        consumer,
        projection,
        subjects);
    return marks;
  }

  @Override
  public List<Decision> audit(String consumer, String projection, String subject) {
    return jdbc.query(
        """
        SELECT event_id, event_type, version, superseded_by, decided_at FROM waybill.guard_audit
        WHERE consumer = ? AND projection = ? AND subject = ? ORDER BY number
        """,
        (row, _) ->
            new Decision(
                row.getObject(1, UUID.class),
                row.getString(2),
                row.getString(3),
                row.getObject(4, UUID.class),
                row.getObject(5, OffsetDateTime.class).toInstant()),
        consumer,
        projection,
        subject);
  }

  /** Deletes some of the audit record, and returns how many lines. Marks are kept for good. */
  int prune(String consumer, Duration retention, int limit) {
    return jdbc.update(
        """
        DELETE FROM waybill.guard_audit WHERE ctid = ANY (ARRAY(
          SELECT ctid FROM waybill.guard_audit WHERE consumer = ? AND decided_at < now() - ?::interval LIMIT ?))
        """,
        consumer,
        retention.toString(),
        limit);
  }

  void clear(String consumer) {
    jdbc.update("DELETE FROM waybill.guard_mark WHERE consumer = ?", consumer);
    jdbc.update("DELETE FROM waybill.guard_audit WHERE consumer = ?", consumer);
  }
}
