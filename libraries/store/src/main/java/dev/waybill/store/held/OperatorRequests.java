package dev.waybill.store.held;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Files an operator's request, and records who made it. The event's owner carries it out. */
public final class OperatorRequests {
  private OperatorRequests() {}

  /**
   * Makes parked or backing-off events due, with a fresh set of attempts.
   *
   * @param eventId the first event of a key, or null for those of all the owner's keys, except
   *     events that may be duplicates
   * @return how many events will be retried
   */
  public static int retry(Connection connection, String owner, @Nullable UUID eventId, String actor)
      throws SQLException {
    return Sql.execute(
        connection,
        """
        WITH retried AS (
          UPDATE waybill.held_key k SET due_at = now(), attempts = 0
          FROM waybill.held_event e
          WHERE k.owner = ? AND e.key_id = k.id
            AND (?::uuid IS NULL AND NOT e.maybe_duplicate OR e.event_id = ?::uuid)
            AND e.position = (SELECT min(position) FROM waybill.held_event WHERE key_id = k.id)
          RETURNING k.owner, e.event_id)
        INSERT INTO waybill.operator_action (actor, action, owner, event_id)
        SELECT ?, 'retry', owner, event_id FROM retried
        """,
        owner,
        eventId,
        eventId,
        actor);
  }

  /** Returns whether the owner holds that event. */
  public static boolean discard(
      Connection connection, String owner, UUID eventId, String actor, String reason)
      throws SQLException {
    if (reason.isBlank()) {
      throw new IllegalArgumentException("Discarding event " + eventId + " needs a reason");
    }
    return Sql.execute(
            connection,
            """
            WITH asked AS (
              UPDATE waybill.held_event e SET discard_asked = true FROM waybill.held_key k
              WHERE k.id = e.key_id AND k.owner = ? AND e.event_id = ? RETURNING k.owner, e.event_id)
            INSERT INTO waybill.operator_action (actor, action, owner, event_id, reason)
            SELECT ?, 'discard', owner, event_id, ? FROM asked
            """,
            owner,
            eventId,
            actor,
            reason)
        > 0;
  }
}
