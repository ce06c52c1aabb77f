package dev.waybill.store.held;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * The relay's holds and releases span PostgreSQL and Kafka. It writes them here first, stamped with
 * a number that the coming Kafka transaction carries, and settles them once that one's outcome is
 * known.
 */
public final class Stamps {
  private Stamps() {}

  public static void release(Connection connection, long[] positions, long stamp)
      throws SQLException {
    String sql = "UPDATE waybill.held_event SET released_in = ? WHERE position = ANY (?)";
    Sql.execute(connection, sql, stamp, positions);
  }

  /** Undoes what is stamped above the last committed number, and finishes the rest. */
  public static void settle(Connection connection, long committed) throws SQLException {
    HeldEvents.dropIfEmpty(
        connection,
        Sql.query(
            connection,
            "DELETE FROM waybill.held_event WHERE held_in > ? RETURNING key_id",
            row -> row.getLong(1),
            committed));
    HeldEvents.moveOn(
        connection,
        Sql.query(
            connection,
            "DELETE FROM waybill.held_event WHERE released_in <= ? RETURNING key_id",
            row -> row.getLong(1),
            committed));
    Sql.execute(
        connection,
        """
        UPDATE waybill.held_event SET held_in = NULL, released_in = NULL
        WHERE held_in IS NOT NULL OR released_in IS NOT NULL
        """);
  }
}
