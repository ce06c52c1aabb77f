package dev.waybill.payroll.common;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Part of a long list.
 *
 * @param next what to pass as {@code after} for the following page; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {
  /** Which page to fetch: the first, unless {@code after} is given. */
  public record Request(@Nullable String after, @Nullable Integer limit) {
    public static final Request FIRST = new Request(null, null);
    private static final int LARGEST = 1000;

    public int size() {
      int size = requireNonNullElse(limit, 50);
      if (size < 1 || size > LARGEST) {
        throw new InvalidInput("limit", "must be from 1 to " + LARGEST);
      }
      return size;
    }

    /** One more than a page, to learn whether another follows. */
    public int rowsToFetch() {
      return size() + 1;
    }

    public String afterText() {
      return requireNonNullElse(after, "");
    }

    public long afterNumber(long atFirst) {
      if (afterText().isEmpty()) {
        return atFirst;
      }
      if (!afterText().matches("\\d{1,18}")) {
        throw new InvalidInput("after", "must be the previous page's next");
      }
      return Long.parseLong(afterText());
    }

    public <T> Page<T> of(List<T> fetched, Function<T, Object> keyOf) {
      return fetched.size() <= size()
          ? new Page<>(fetched, null)
          : new Page<>(fetched.subList(0, size()), keyOf.apply(fetched.get(size() - 1)).toString());
    }

    /** For a list without a key, fetched from the offset {@code afterNumber(0)}. */
    public <T> Page<T> counted(List<T> fetched) {
      return of(fetched, _ -> afterNumber(0) + size());
    }
  }
}
