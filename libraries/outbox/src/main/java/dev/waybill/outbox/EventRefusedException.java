package dev.waybill.outbox;

/** An event cannot be published, and so its transaction cannot commit. */
public final class EventRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  EventRefusedException(String message) {
    super(message);
  }

  EventRefusedException(String message, Throwable cause) {
    super(message, cause);
  }
}
