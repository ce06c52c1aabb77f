package dev.waybill.outbox;

import dev.waybill.events.EventContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The base of a domain object that raises events. It adds no column and needs no mapping.
 *
 * <p>The events of a JPA entity are published when Hibernate next flushes it, after its own row is
 * written or locked. No call to {@code save} is needed while it is managed. Until that flush they
 * share the fate of its other changes: {@code clear}, {@code detach} and {@code refresh} discard
 * them. To raise more events than fit in memory, flush between chunks.
 */
public abstract class Aggregate {
  private transient @Nullable List<Raised> raised;

  /** For subclasses. */
  protected Aggregate() {}

  /** Records that something happened. The event must not change afterwards. */
  // Not final, or a lazy proxy would keep the event instead of passing it to the entity.
  protected void raise(Object event) {
    Objects.requireNonNull(event, "event");
    EventContext context = EventContext.current();
    String correlationId = correlationId();
    pending()
        .add(
            Raised.now(
                event, correlationId == null ? context : context.withCorrelationId(correlationId)));
  }

  /** Override it to give this aggregate's events a correlation id in place of the thread's. */
  protected @Nullable String correlationId() {
    return null;
  }

  /** The events that an aggregate has raised and that are not yet published, for unit tests. */
  public static List<Object> eventsRaisedBy(Aggregate aggregate) {
    return peek(aggregate).stream().map(Raised::event).toList();
  }

  // Static, so that they cannot collide with a subclass's methods.
  static List<Raised> peek(Aggregate aggregate) {
    return aggregate.raised == null ? List.of() : aggregate.raised;
  }

  static List<Raised> take(Aggregate aggregate) {
    List<Raised> taken = peek(aggregate);
    aggregate.raised = null;
    return taken;
  }

  static void give(Aggregate aggregate, List<Raised> events) {
    aggregate.pending().addAll(events);
    aggregate.pending().sort(Raised.IN_ORDER);
  }

  private List<Raised> pending() {
    if (raised == null) {
      raised = new ArrayList<>();
    }
    return raised;
  }
}
