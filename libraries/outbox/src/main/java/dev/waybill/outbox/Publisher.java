package dev.waybill.outbox;

import dev.waybill.events.EventIds;
import dev.waybill.events.EventType;
import dev.waybill.events.EventTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.core.ResolvableType;

/** Delivers events both ways: to the dispatcher, and then to listeners in this process. */
final class Publisher {
  private final EventTypes types;
  private final EventIds ids;
  private final List<EventDecorator> decorators;
  private final EventDispatcher dispatcher;
  private final ApplicationEventPublisher listeners;
  private final Map<Class<?>, ResolvableType> springTypes = new ConcurrentHashMap<>();

  Publisher(
      EventTypes types,
      EventIds ids,
      List<EventDecorator> decorators,
      EventDispatcher dispatcher,
      ApplicationEventPublisher listeners) {
    this.types = types;
    this.ids = ids;
    this.decorators = decorators;
    this.dispatcher = dispatcher;
    this.listeners = listeners;
  }

  /** All are dispatched first, so that what a listener publishes follows its cause. */
  void publish(List<Raised> events) {
    List<OutgoingEvent> outgoing = new ArrayList<>(events.size());
    var headers = new HeaderSource(decorators);
    for (Raised raised : events) {
      Object event = raised.event();
      EventType type = types.typeOf(event.getClass());
      if (type.external()) {
        outgoing.add(
            new OutgoingEvent(
                event, ids.next(), type, types.keyOf(event), headers.headersOf(raised)));
      }
    }
    if (!outgoing.isEmpty()) {
      dispatcher.dispatch(outgoing);
    }
    for (Raised raised : events) {
      try (var scope = raised.context().open()) {
        listeners.publishEvent(new LocalEvent(raised.event()));
      }
    }
  }

  /**
   * Spring would work out the generic type anew for each event, which costs more than its write.
   */
  private final class LocalEvent extends PayloadApplicationEvent<Object> {
    private static final long serialVersionUID = 1;

    LocalEvent(Object event) {
      super(listeners, event, ResolvableType.NONE);
    }

    @Override
    public ResolvableType getResolvableType() {
      return springTypes.computeIfAbsent(
          getPayload().getClass(),
          type -> ResolvableType.forClassWithGenerics(PayloadApplicationEvent.class, type));
    }
  }
}
