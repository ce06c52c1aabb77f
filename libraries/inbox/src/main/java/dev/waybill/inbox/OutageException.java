package dev.waybill.inbox;

import org.jspecify.annotations.Nullable;

/**
 * Thrown by a handler when something that it needs is down and the event is not at fault. The
 * transaction rolls back, and this consumer alone waits and tries again, using up no attempts.
 */
public class OutageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public OutageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
