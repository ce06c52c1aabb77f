package dev.waybill.events;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Why this thread is doing its work: the event that it is handling, or the job that it belongs to.
 * Events that are published or raised while a context is open take their correlation, causation and
 * trace headers from it.
 *
 * <pre>{@code
 * try (var scope = EventContext.correlatedBy(requestId)) {
 *   order.place();
 * }
 * }</pre>
 *
 * @param correlationId what new events are correlated by
 * @param causationId the id of the event being handled
 * @param headers the headers of the event being handled
 */
public record EventContext(
    @Nullable String correlationId, @Nullable UUID causationId, Map<String, String> headers) {

  /** The context of a thread that has opened none. */
  public static final EventContext NONE = new EventContext(null, null, Map.of());

  private static final ThreadLocal<@Nullable EventContext> CURRENT = new ThreadLocal<>();

  /** The innermost context open on this thread, or {@link #NONE}. */
  public static EventContext current() {
    return Objects.requireNonNullElse(CURRENT.get(), NONE);
  }

  /**
   * Opens the context of an event. One without a correlation id starts a chain under its own id.
   */
  public static Scope handling(UUID id, Map<String, String> headers) {
    String correlationId = headers.get(HeaderNames.CORRELATION_ID);
    return new EventContext(correlationId != null ? correlationId : id.toString(), id, headers)
        .open();
  }

  /** Opens the context of one event of a batch. */
  public static Scope handling(Envelope<?> envelope) {
    return handling(envelope.id(), envelope.headers());
  }

  /** Opens a context like the current one, with another correlation id. */
  public static Scope correlatedBy(String correlationId) {
    return current().withCorrelationId(correlationId).open();
  }

  /** This context with another correlation id. */
  public EventContext withCorrelationId(String correlationId) {
    return new EventContext(correlationId, causationId, headers);
  }

  /** Makes this the current context, for example on a thread that work was handed to. */
  public Scope open() {
    EventContext outer = CURRENT.get();
    CURRENT.set(this);
    // Not remove(), after which the thread would make its entry anew for each event.
    return () -> CURRENT.set(outer);
  }

  /** The headers that an event published in this context starts with. */
  public Map<String, String> inheritedHeaders() {
    Map<String, String> inherited = new HashMap<>();
    inherited.put(HeaderNames.CORRELATION_ID, correlationId);
    inherited.put(HeaderNames.CAUSATION_ID, Objects.toString(causationId, null));
    inherited.put(HeaderNames.TRACEPARENT, headers.get(HeaderNames.TRACEPARENT));
    inherited.put(HeaderNames.TRACESTATE, headers.get(HeaderNames.TRACESTATE));
    inherited.values().removeIf(Objects::isNull);
    return inherited;
  }

  /** Closing it, on the thread that opened it, brings the outer context back. */
  public interface Scope extends AutoCloseable {
    @Override
    void close();
  }
}
