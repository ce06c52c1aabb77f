package dev.waybill.consumers.support;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/**
 * A request's {@code after} and {@code limit}: up to that many items whose keys come after the
 * given one. Without them, it asks for the first 50.
 */
public record Cursor(@Nullable String after, @Nullable Integer limit) {
  static final int MOST = 1000;

  String lastKey() {
    return requireNonNullElse(after, "");
  }

  int size() {
    int size = requireNonNullElse(limit, 50);
    if (size < 1 || size > MOST) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "limit must be 1 to " + MOST);
    }
    return size;
  }
}
