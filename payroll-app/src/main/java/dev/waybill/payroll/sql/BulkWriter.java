package dev.waybill.payroll.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Writes many rows at once, in the caller's transaction. */
@Component
public class BulkWriter {
  private final JdbcTemplate jdbc;

  BulkWriter(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  /** Copies each item's values, as their {@code toString}, into "table (column, …)". */
  public <T> void copy(
      String target, Collection<T> items, Function<T, @Nullable Object[]> valuesOf) {
    if (items.isEmpty()) {
      return;
    }
    StringBuilder rows = new StringBuilder();
    items.forEach(item -> appendRow(rows, valuesOf.apply(item)));
    InputStream bytes = new ByteArrayInputStream(rows.toString().getBytes(UTF_8));
    jdbc.execute(
        (Connection connection) -> {
          try {
            return connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("copy " + target + " from stdin", bytes);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /**
   * Runs a statement once per item, in one round trip. A failure repeats the values: pass only
   * keys.
   */
  public <T> void batch(String sql, Collection<T> items, Function<T, Object[]> keyOf) {
    jdbc.batchUpdate(sql, items.stream().map(keyOf).toList());
  }

  private static void appendRow(StringBuilder rows, @Nullable Object[] values) {
    for (Object value : values) {
      if (value instanceof String text) {
        rows.append(
            text.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r"));
      } else {
        rows.append(value == null ? "\\N" : value);
      }
      rows.append('\t');
    }
    rows.setCharAt(rows.length() - 1, '\n');
  }
}
