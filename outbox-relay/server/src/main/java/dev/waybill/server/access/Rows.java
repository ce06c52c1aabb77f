package dev.waybill.server.access;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads query results, including those too large for memory. */
public final class Rows {
  private Rows() {}

  /** Receives the current row. */
  public interface Visitor {
    void visit(ResultSet row) throws SQLException;
  }

  /** Streams only inside a transaction: see {@link #freeze}. */
  public static void stream(
      Connection connection, String sql, List<?> parameters, int rowsAtOnce, Visitor visitor)
      throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setFetchSize(rowsAtOnce);
      for (int i = 0; i < parameters.size(); i++) {
        Object value = parameters.get(i);
        query.setObject(i + 1, value instanceof Instant at ? at.atOffset(ZoneOffset.UTC) : value);
      }
      try (ResultSet row = query.executeQuery()) {
        while (row.next()) {
          visitor.visit(row);
        }
      }
    }
  }

  /** Makes all further queries see one moment of the database. */
  public static void freeze(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    connection.setReadOnly(true);
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
  }

  public static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }
}
