package dev.waybill.launcher;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Queries on the stack's database, over one connection that is replaced if it breaks. */
final class Database implements AutoCloseable {
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final String url;
  private @Nullable Connection shared;

  Database(String url) {
    this.url = url;
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  <T> List<T> list(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
    if (shared == null || !shared.isValid(0)) {
      shared = connect();
    }
    try (var query = shared.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        query.setObject(i + 1, parameters[i]);
      }
      var rows = new ArrayList<T>();
      for (ResultSet row = query.executeQuery(); row.next(); ) {
        rows.add(reader.read(row));
      }
      return rows;
    }
  }

  /** The one number that an aggregate query gives, with zero for a sum over no rows. */
  BigDecimal number(String sql, Object... parameters) throws SQLException {
    return list(
            sql,
            row -> Objects.requireNonNullElse(row.getBigDecimal(1), BigDecimal.ZERO),
            parameters)
        .getFirst();
  }

  long count(String sql, Object... parameters) throws SQLException {
    return number(sql, parameters).longValueExact();
  }

  @Override
  public void close() throws SQLException {
    if (shared != null) {
      shared.close();
    }
  }
}
