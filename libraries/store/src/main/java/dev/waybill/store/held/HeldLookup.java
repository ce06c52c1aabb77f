package dev.waybill.store.held;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** Questions about one owner's held events that change nothing and load no payload. */
public final class HeldLookup {
  private final String owner;

  public HeldLookup(String owner) {
    this.owner = owner;
  }

  /** How many events are held in all, and how many of them are parked. */
  public record Counts(long held, long parked) {}

  public Counts counts(Connection connection) throws SQLException {
    String sql =
        """
        SELECT count(*), count(DISTINCT k.id) FILTER (WHERE k.due_at IS NULL)
        FROM waybill.held_key k JOIN waybill.held_event e ON e.key_id = k.id WHERE k.owner = ?
        """;
    return Sql.query(connection, sql, row -> new Counts(row.getLong(1), row.getLong(2)), owner)
        .getFirst();
  }

  /** Whether an event is due, or waits to be discarded. */
  public boolean hasWork(Connection connection) throws SQLException {
    String sql =
        """
        SELECT WHERE EXISTS (SELECT FROM waybill.held_key WHERE owner = ? AND due_at <= now())
          OR EXISTS (SELECT FROM waybill.held_event e JOIN waybill.held_key k ON k.id = e.key_id
                     WHERE e.discard_asked AND k.owner = ?)
        """;
    return !Sql.query(connection, sql, _ -> true, owner, owner).isEmpty();
  }

  /** Those of the ids that are held, or were discarded. */
  public Set<UUID> holding(Connection connection, Collection<UUID> ids) throws SQLException {
    String sql =
        """
        SELECT e.event_id FROM waybill.held_event e JOIN waybill.held_key k ON k.id = e.key_id
        WHERE k.owner = ? AND e.event_id = ANY (?::uuid[])
        UNION ALL
        SELECT event_id FROM waybill.discarded_event WHERE owner = ? AND event_id = ANY (?::uuid[])
        """;
    UUID[] asked = ids.toArray(UUID[]::new);
    return new HashSet<>(
        Sql.query(
            connection, sql, row -> row.getObject(1, UUID.class), owner, asked, owner, asked));
  }

  /** Whether nobody has delivered, discarded or failed the event since it was read. */
  public boolean isUnchanged(Connection connection, HeldEvent event) throws SQLException {
    String sql =
        """
        SELECT FROM waybill.held_event e JOIN waybill.held_key k ON k.id = e.key_id
        WHERE k.owner = ? AND e.position = ? AND k.attempts = ?
        """;
    return !Sql.query(connection, sql, _ -> true, owner, event.position(), event.attempts())
        .isEmpty();
  }
}
