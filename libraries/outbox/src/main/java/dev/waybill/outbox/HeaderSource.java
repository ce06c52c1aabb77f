package dev.waybill.outbox;

import dev.waybill.events.EventContext;
import dev.waybill.events.HeaderNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out headers for one run of events. Neighbours with equal headers get the same map. */
final class HeaderSource {
  private final List<EventDecorator> decorators;
  private EventContext context = EventContext.NONE;
  private Map<String, String> inherited = Map.of();
  private Map<String, String> previous = Map.of();

  HeaderSource(List<EventDecorator> decorators) {
    this.decorators = decorators;
  }

  Map<String, String> headersOf(Raised raised) {
    if (!raised.context().equals(context)) {
      context = raised.context();
      inherited = checked(context.inheritedHeaders(), raised);
    }
    if (decorators.isEmpty()) {
      return inherited;
    }
    Map<String, String> headers = new HashMap<>(inherited);
    try (var scope = context.open()) {
      decorators.forEach(decorator -> decorator.decorate(raised.event(), headers));
    }
    if (!headers.equals(previous)) {
      previous = checked(headers, raised);
    }
    return previous;
  }

  private static Map<String, String> checked(Map<String, String> headers, Raised raised) {
    headers.forEach((name, value) -> {
      if (name == null || name.isEmpty() || value == null) {
        throw refused(name, raised, "needs both a name and a value");
      }
      if (HeaderNames.RESERVED.contains(name)) {
        throw refused(name, raised, "is set by Waybill. Choose another name");
      }
      if (name.indexOf(0) >= 0 || value.indexOf(0) >= 0) {
        throw refused(name, raised, "holds a NUL character, which PostgreSQL cannot store");
      }
    });
    return Map.copyOf(headers);
  }

  private static EventRefusedException refused(@Nullable String name, Raised raised, String why) {
    return new EventRefusedException(
        "The header '%s' of %s %s.".formatted(name, raised.event().getClass().getName(), why));
  }
}
