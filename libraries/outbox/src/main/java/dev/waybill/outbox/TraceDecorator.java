package dev.waybill.outbox;

import dev.waybill.events.HeaderNames;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.Tracer;
import java.util.Map;

/** Writes the current span as a W3C {@code traceparent}, whatever format the tracer propagates. */
final class TraceDecorator implements EventDecorator {
  private static final int TRACE_ID_LENGTH = 32;

  private final Tracer tracer;

  TraceDecorator(Tracer tracer) {
    this.tracer = tracer;
  }

  @Override
  public void decorate(Object event, Map<String, String> headers) {
    Span span = tracer.currentSpan();
    if (span == null || span.context().traceId().isEmpty()) {
      return;
    }
    TraceContext context = span.context();
    String trace =
        "00-" + "0".repeat(TRACE_ID_LENGTH - context.traceId().length()) + context.traceId() + "-";
    // A span of another trace, such as that of a whole poll, must not cut the chain of events.
    if (headers.getOrDefault(HeaderNames.TRACEPARENT, trace).startsWith(trace)) {
      String flags = Boolean.TRUE.equals(context.sampled()) ? "-01" : "-00";
      headers.put(HeaderNames.TRACEPARENT, trace + context.spanId() + flags);
    }
  }
}
