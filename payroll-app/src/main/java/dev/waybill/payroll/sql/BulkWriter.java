package dev.waybill.payroll.sql;

import dev.waybill.store.BinaryCopy;
import java.sql.Connection;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Writes many rows at once, in the caller's transaction. */
@Component
public class BulkWriter {
  private final JdbcTemplate jdbc;

  BulkWriter(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  /** Copies each item's values into "table (column, …)": see {@link BinaryCopy} for their types. */
  public <T> void copy(
      String target, Collection<T> items, Function<T, @Nullable Object[]> valuesOf) {
    jdbc.execute((Connection connection) -> BinaryCopy.into(connection, target, items, valuesOf));
  }

  /**
   * Runs a statement once per item, in one round trip. A failure repeats the values: pass only
   * keys.
   */
  public <T> void batch(String sql, Collection<T> items, Function<T, Object[]> keyOf) {
    jdbc.batchUpdate(sql, items.stream().map(keyOf).toList());
  }
}
