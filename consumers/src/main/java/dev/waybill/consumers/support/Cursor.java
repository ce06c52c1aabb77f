package dev.waybill.consumers.support;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Asks for up to {@code limit} items whose keys come after a given one; empty for the first. */
public record Cursor(String after, int limit) {
  /** The default {@code limit}, as text for annotations. */
  public static final String USUAL = "50";

  static final int MOST = 1000;

  public Cursor {
    if (limit < 1 || limit > MOST) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "limit must be 1 to " + MOST);
    }
  }

  public static Cursor screenful(String after) {
    return new Cursor(after, Integer.parseInt(USUAL));
  }
}
