package dev.waybill.outbox;

import dev.waybill.events.EventContext;
import java.util.Map;

/**
 * A bean that adds headers to each event before it is written. Decorators run in their {@code
 * Order}, on the publishing thread, under the {@link EventContext} that the event arose in.
 */
@FunctionalInterface
public interface EventDecorator {

  /**
   * Adds, changes or removes headers.
   *
   * @param headers those so far, starting with correlation, causation and trace context
   */
  void decorate(Object event, Map<String, String> headers);
}
