package dev.waybill.events;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Maps event classes to names. A class takes its name from the explicit table, or else from its
 * {@link Event} annotation, or else, in a mapped package, from its simple name.
 *
 * <p>One class owns each version of a name: the one that is published, or the one in a mapped
 * package. Any number of other classes may read it. Safe for use by many threads.
 */
public final class EventTypes {
  private final Set<String> packages;
  private final Map<Class<?>, EventType> byClass = new ConcurrentHashMap<>();
  private final Map<NameAndVersion, Class<?>> owners = new HashMap<>();
  private final Map<Class<?>, KeyReader> keyReaders = new ConcurrentHashMap<>();

  /** A mapping by annotation alone. */
  public EventTypes() {
    this(List.of(), List.of());
  }

  /**
   * A mapping by table, annotation and package. Subpackages are not included.
   *
   * @throws EventDefinitionException if entries of the table clash
   */
  public EventTypes(Collection<EventType> table, Collection<String> packages) {
    this.packages = Set.copyOf(packages);
    table.forEach(type -> register(type, type.isKeyed()));
  }

  /**
   * The declaration of a class, which is checked against the others when first asked for.
   *
   * @throws EventDefinitionException if the class has no name, or clashes with another
   */
  public EventType typeOf(Class<?> eventClass) {
    EventType known = byClass.get(eventClass);
    return known != null ? known : find(eventClass).orElseThrow(() -> unnamed(eventClass));
  }

  /** Like {@link #typeOf}, but empty for a class that has no name. */
  public Optional<EventType> find(Class<?> eventClass) {
    EventType known = byClass.get(eventClass);
    if (known != null) {
      return Optional.of(known);
    }
    Event annotation = eventClass.getAnnotation(Event.class);
    if (annotation != null) {
      EventType type = EventType.declaredBy(annotation, eventClass);
      return Optional.of(register(type, type.isKeyed()));
    }
    if (packages.contains(eventClass.getPackageName())) {
      return Optional.of(register(EventType.named(eventClass.getSimpleName(), eventClass), true));
    }
    return Optional.empty();
  }

  /** The declarations of all classes met so far. */
  public List<EventType> all() {
    return List.copyOf(byClass.values());
  }

  /**
   * The Kafka key of an event.
   *
   * @throws IllegalArgumentException if its class declares no key, or its key is null
   */
  public String keyOf(Object event) {
    KeyReader reader = keyReaders.get(event.getClass());
    if (reader != null) {
      return reader.keyOf(event);
    }
    if (typeOf(event.getClass()).isKeyed()) {
      return keyOf(event);
    }
    throw new EventDefinitionException(
        "Event class "
            + event.getClass().getName()
            + " declares no aggregate and key, so it can be read but not published. Declare"
            + " both, or set external = false to keep it in this process.");
  }

  private synchronized EventType register(EventType type, boolean ownsName) {
    Class<?> eventClass = type.javaClass();
    EventType earlier = byClass.get(eventClass);
    if (earlier != null && !earlier.equals(type)) {
      throw new EventDefinitionException(
          "Event class %s is mapped twice, as '%s' and as '%s'. Keep one of the entries."
              .formatted(eventClass.getName(), earlier.name(), type.name()));
    }
    KeyReader keyReader = type.isKeyed() ? new KeyReader(type) : null;
    if (ownsName) {
      Class<?> owner =
          owners.putIfAbsent(new NameAndVersion(type.name(), type.version()), eventClass);
      if (owner != null && owner != eventClass) {
        throw new EventDefinitionException(
            ("Version %d of the event name '%s' is claimed by both %s and %s. Rename one, or, if it"
                    + " only reads the event, declare it with a name and no key.")
                .formatted(type.version(), type.name(), owner.getName(), eventClass.getName()));
      }
    }
    if (keyReader != null) {
      keyReaders.put(eventClass, keyReader);
    }
    byClass.put(eventClass, type);
    return type;
  }

  private static EventDefinitionException unnamed(Class<?> eventClass) {
    return new EventDefinitionException(
        eventClass.getName()
            + " is not an event. Annotate it with @Event, declare an EventType bean for it, or"
            + " list its package in waybill.events.mapped-packages.");
  }

  private record NameAndVersion(String name, int version) {}
}
