package dev.waybill.inbox;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.events.EventContext;
import dev.waybill.events.HeaderNames;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Continues the producer's trace from its W3C header, whatever format the tracer propagates. */
final class TracerSpans implements HandlerSpans {
  private static final Pattern TRACEPARENT =
      Pattern.compile("00-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-([0-9a-f]{2})");

  private final Tracer tracer;

  TracerSpans(Tracer tracer) {
    this.tracer = tracer;
  }

  @Override
  public void around(String consumer, int events, Call call) throws ReflectiveOperationException {
    Matcher header =
        TRACEPARENT.matcher(
            EventContext.current().headers().getOrDefault(HeaderNames.TRACEPARENT, ""));
    if (!header.matches()) {
      call.run();
      return;
    }
    var parent =
        tracer
            .traceContextBuilder()
            .traceId(header.group(1))
            .spanId(header.group(2))
            .sampled((Integer.parseInt(header.group(3), 16) & 1) == 1)
            .build();
    Span span =
        tracer
            .spanBuilder()
            .setParent(parent)
            .kind(Span.Kind.CONSUMER)
            .name("process " + consumer)
            .tag("waybill.consumer", consumer)
            .tag("messaging.batch.message_count", events)
            .start();
    Tracer.SpanInScope scope = tracer.withSpan(span);
    try (scope) {
      call.run();
    } catch (ReflectiveOperationException | RuntimeException e) {
      // Span.error would export the message.
      span.tag("error.type", requireNonNullElse(e.getCause(), e).getClass().getName());
      throw e;
    } finally {
      span.end();
    }
  }
}
