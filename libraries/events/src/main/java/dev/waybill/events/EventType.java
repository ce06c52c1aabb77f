package dev.waybill.events;

/**
 * What is declared about one event class, by {@link Event} or in its place.
 *
 * @param javaClass the class, whose name is never stored
 * @param name see {@link Event#name}
 * @param version see {@link Event#version}
 * @param aggregate see {@link Event#aggregate}; empty for a class that is only read
 * @param key see {@link Event#key}; empty for a class that is only read
 * @param external see {@link Event#external}
 */
public record EventType(
    Class<?> javaClass, String name, int version, String aggregate, String key, boolean external) {

  /** Refuses a declaration that could never be sent or matched. */
  public EventType {
    String subject = "Event class " + javaClass.getName();
    Topics.requireLegal(name, subject + " has the name");
    if (version < 1) {
      throw new EventDefinitionException(
          subject + " has version " + version + ", but versions start at 1.");
    }
    if (aggregate.isBlank() != key.isBlank()) {
      throw new EventDefinitionException(
          subject + " needs both aggregate and key to be published, or neither to be only read.");
    }
  }

  /** Version 1 of an event that this application reads and does not publish. */
  public static EventType named(String name, Class<?> javaClass) {
    return new EventType(javaClass, name, 1, "", "", true);
  }

  static EventType declaredBy(Event event, Class<?> javaClass) {
    return new EventType(
        javaClass, event.name(), event.version(), event.aggregate(), event.key(), event.external());
  }

  /** The same event at another version. */
  public EventType atVersion(int version) {
    return new EventType(javaClass, name, version, aggregate, key, external);
  }

  /** The same event, made fit to publish. */
  public EventType keyedBy(String aggregate, String key) {
    return new EventType(javaClass, name, version, aggregate, key, external);
  }

  /** Whether it has the aggregate and key that a Kafka record needs. */
  public boolean isKeyed() {
    return !key.isBlank();
  }
}
