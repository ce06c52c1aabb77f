package dev.waybill.events;

/**
 * An event could not be turned into bytes, or back. Trying again will not help. It carries no
 * cause, because parsers and constructors quote the values that they reject.
 */
public final class EventFormatException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message must not quote the payload. */
  public EventFormatException(String message) {
    super(message);
  }

  /** Keeps the kind of a failure and where it was thrown, and drops its message. */
  static EventFormatException withoutPayload(String what, Throwable failure) {
    if (failure instanceof EventFormatException safe) {
      return safe;
    }
    Throwable reason = failure.getCause() == null ? failure : failure.getCause();
    var safe = new EventFormatException(what + ": " + reason.getClass().getSimpleName());
    safe.setStackTrace(reason.getStackTrace());
    return safe;
  }
}
