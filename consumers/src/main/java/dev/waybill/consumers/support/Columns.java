package dev.waybill.consumers.support;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into one array per column, so that a single statement can {@code unnest} a whole
 * batch. The arrays are text: the statement casts each to its column's type.
 */
public final class Columns<T> {
  private final Collection<T> rows;
  private final List<Object> arrays = new ArrayList<>();

  private Columns(Collection<T> rows) {
    this.rows = rows;
  }

  public static <T> Columns<T> of(Collection<T> rows) {
    return new Columns<>(rows);
  }

  public Columns<T> add(Function<T, @Nullable Object> column) {
    @Nullable String[] values = new String[rows.size()];
    int next = 0;
    for (T row : rows) {
      Object value = column.apply(row);
      values[next++] = value == null ? null : value.toString();
    }
    arrays.add(values);
    return this;
  }

  /** Tables hold a month as its first day. */
  public Columns<T> month(Function<T, YearMonth> column) {
    return add(row -> column.apply(row).atDay(1));
  }

  public Columns<T> money(Function<T, BigDecimal> column) {
    return add(row -> Money.exact(column.apply(row)));
  }

  public List<Object> arrays() {
    return arrays;
  }
}
