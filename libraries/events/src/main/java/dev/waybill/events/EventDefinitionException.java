package dev.waybill.events;

/** An event class, name, topic or upcaster is declared in a way that cannot work. */
public final class EventDefinitionException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** The message says what is wrong and what to change. */
  public EventDefinitionException(String message) {
    super(message);
  }
}
