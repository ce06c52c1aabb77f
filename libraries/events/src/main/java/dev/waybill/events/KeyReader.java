package dev.waybill.events;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the key of one event class as text that is the same in every run and release. */
final class KeyReader {
  private static final List<Class<?>> PLAIN =
      List.of(CharSequence.class, UUID.class, Number.class, Enum.class, Temporal.class);

  private final String subject;
  private final Getter getter;

  KeyReader(EventType type) {
    subject = "The key '" + type.key() + "' of event class " + type.javaClass().getName();
    getter = property(type.javaClass(), type.key());
  }

  String keyOf(Object event) {
    Object key;
    try {
      key = getter.get(event);
    } catch (ReflectiveOperationException e) {
      throw EventFormatException.withoutPayload(subject + " could not be read", e);
    }
    if (key == null) {
      throw new IllegalArgumentException(
          subject + " is null. If it is a generated id, raise the event once the id is assigned.");
    }
    return key instanceof Enum<?> constant ? constant.name() : key.toString();
  }

  private Getter property(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && method.getParameterCount() == 0
            && !method.isBridge()) {
          method.setAccessible(true);
          return unwrapped(method::invoke, method.getReturnType());
        }
      }
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return unwrapped(field::get, field.getType());
        }
      }
    }
    throw new EventDefinitionException(subject + " names no component, method or field.");
  }

  /** An id such as {@code OrderId(UUID value)} gives its value: its toString has the class name. */
  private Getter unwrapped(Getter outer, Class<?> type) {
    if (type.isPrimitive() || PLAIN.stream().anyMatch(plain -> plain.isAssignableFrom(type))) {
      return outer;
    }
    RecordComponent[] components = type.getRecordComponents();
    if (components == null || components.length != 1) {
      throw new EventDefinitionException(
          subject
              + " is a "
              + type.getName()
              + ", which has no fixed form as text. Name a method that returns a String instead.");
    }
    Getter inner = property(type, components[0].getName());
    return event -> {
      Object id = outer.get(event);
      return id == null ? null : inner.get(id);
    };
  }

  private interface Getter {
    @Nullable Object get(Object owner) throws ReflectiveOperationException;
  }
}
