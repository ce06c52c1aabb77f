package dev.waybill.consumers.support;

import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Runs the queries behind pages and the API, and reads their rows into records. */
@Component
public class Reports {
  private final JdbcTemplate jdbc;

  Reports(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  public <T> List<T> list(Class<T> type, String sql, Object... arguments) {
    Object[] stored = Arrays.stream(arguments).map(Reports::stored).toArray();
    return jdbc.query(sql, new RecordMapper<>(type), stored);
  }

  /** Reads a month's one row, or answers the request with 404. */
  public <T> T month(Class<T> type, String sql, YearMonth month) {
    List<T> rows = list(type, sql, month);
    if (rows.isEmpty()) {
      throw new ResponseStatusException(HttpStatus.NOT_FOUND, "There is nothing yet for " + month);
    }
    return rows.getFirst();
  }

  /**
   * Reads one page in the order of a unique text key. The query ends in {@code AND key > ? ORDER BY
   * key LIMIT ?}, and the arguments are for the parameters before those two.
   */
  public <T> Page<T> page(
      Class<T> type, Function<T, String> key, Cursor cursor, String sql, Object... arguments) {
    int limit = cursor.size();
    Object[] all =
        Stream.concat(Arrays.stream(arguments), Stream.of(cursor.lastKey(), limit + 1)).toArray();
    List<T> rows = list(type, sql, all);
    return rows.size() > limit
        ? new Page<>(rows.subList(0, limit), key.apply(rows.get(limit - 1)))
        : new Page<>(rows, null);
  }

  private static Object stored(Object argument) {
    if (argument instanceof YearMonth month) {
      if (month.getYear() < 1 || month.getYear() > 9999) {
        throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "Write the month as YYYY-MM");
      }
      return month.atDay(1);
    }
    if (argument instanceof String text && text.indexOf('\0') >= 0) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "Text cannot hold a NUL character");
    }
    return argument;
  }
}
