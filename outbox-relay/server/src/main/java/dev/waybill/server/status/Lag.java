package dev.waybill.server.status;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/** How long the oldest event that the relay has yet to deal with has waited. */
final class Lag {
  /**
   * Rows are relayed in nearly the order of their numbers, so bisection finds the first unrelayed
   * one without reading the backlog. A long transaction's rows can be overlooked.
   */
  private static final String SQL =
      """
      WITH RECURSIVE rows AS NOT MATERIALIZED (
        SELECT seq, created_at,
          EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid) AS relayed
        FROM waybill.outbox o),
      search (low, high) AS (
        SELECT min(seq), max(seq) FROM waybill.outbox
        UNION ALL
        SELECT CASE WHEN relayed THEN seq + 1 ELSE low END, CASE WHEN relayed THEN high ELSE (low + high) / 2 END
        FROM search, LATERAL (SELECT * FROM rows WHERE seq >= (low + high) / 2 ORDER BY seq LIMIT 1) middle
        WHERE low < high)
      SELECT greatest((
        SELECT CASE WHEN NOT relayed THEN round(extract(epoch FROM clock_timestamp() - created_at), 3) END
        FROM rows WHERE seq >= (SELECT max(low) FROM search) ORDER BY seq LIMIT 1), (
        SELECT round(extract(epoch FROM clock_timestamp() - created_at), 3) FROM waybill.outbox_removed o
        WHERE NOT EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid)
        ORDER BY seq LIMIT 1), 0)
      """;

  private Lag() {}

  static double seconds(Connection connection) throws SQLException {
    // The planner cannot see how few rows this reads, and would compile it.
    Sql.execute(connection, "SET jit = off");
    return Sql.query(connection, SQL, row -> row.getDouble(1)).getFirst();
  }
}
