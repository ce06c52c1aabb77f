package dev.waybill.server.access;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/** Tells whether Kafka Connect, rather than the relay, reads a database's outbox. */
public final class Connect {
  private Connect() {}

  public static boolean readsOutbox(Connection connection) throws SQLException {
    String sql = "SELECT FROM pg_publication WHERE pubname = 'waybill_connect'";
    return !Sql.query(connection, sql, _ -> true).isEmpty();
  }
}
