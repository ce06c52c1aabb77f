package dev.waybill.server.status;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * What the relay or a consumer holds back.
 *
 * @param waiting events behind a parked or retrying one of their key
 */
public record Backlog(long parked, long retrying, long waiting) {

  static Backlog read(Connection connection, String owner) throws SQLException {
    String sql =
        """
        SELECT count(*) FILTER (WHERE due_at IS NULL), count(due_at),
          (SELECT count(*) FROM waybill.held_event e JOIN waybill.held_key k ON k.id = e.key_id
           WHERE k.owner = ?) - count(*)
        FROM waybill.held_key WHERE owner = ?
        """;
    return Sql.query(
            connection,
            sql,
            row -> new Backlog(row.getLong(1), row.getLong(2), row.getLong(3)),
            owner,
            owner)
        .getFirst();
  }
}
