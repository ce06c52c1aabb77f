package dev.waybill.server.status;

import dev.waybill.relay.Installation;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/** Tells whether any relay leads a database, without competing for the lead. */
public final class LeaderLock {
  private static final String SQL =
      """
      SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database AND d.datname = current_database()
      WHERE locktype = 'advisory' AND granted AND (classid::bigint << 32 | objid::bigint) = ?
      """;

  private LeaderLock() {}

  public static boolean isHeld(Connection connection) throws SQLException {
    return !Sql.query(connection, SQL, _ -> true, Installation.LEADER_LOCK).isEmpty();
  }
}
