package dev.waybill.consumers.support;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Part of a long list.
 *
 * @param next the {@code after} that gives the following page; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {

  /** Visits every item a page at a time, so that a slow download holds no database connection. */
  public static <T> void forEach(Function<Cursor, Page<T>> pages, Consumer<T> action) {
    String after = "";
    while (after != null) {
      Page<T> page = pages.apply(new Cursor(after, Cursor.MOST));
      page.items().forEach(action);
      after = page.next();
    }
  }
}
