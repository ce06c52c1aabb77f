package dev.waybill.inbox;

import org.jspecify.annotations.Nullable;

/**
 * Thrown by a handler to park the event at once. Unlike any other exception's, the message is
 * stored as the cause that operators see, so it must not quote the payload.
 */
public class NotRetryableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NotRetryableException(String message) {
    super(message);
  }

  public NotRetryableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
