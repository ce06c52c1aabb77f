package dev.waybill.inbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import brave.Tracing;
import brave.handler.MutableSpan;
import brave.handler.SpanHandler;
import brave.propagation.TraceContext;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.context.annotation.Bean;

class TracingTest {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
  private static final String PARENT = "00f067aa0ba902b7";

  @RegisterExtension final Stage stage = new Stage();

  @Test
  void aHandlerRunsInAChildOfItsEventsSpanWhichNeverQuotesAFailure() {
    Spans spans = stage.run(Spans.class, Ledger.OneByOne.class);
    Tracer tracer = stage.bean(Tracer.class);
    List<String> inScope = new CopyOnWriteArrayList<>();
    stage.bean(Ledger.class).afterWriting =
        event -> {
          inScope.add(
              tracer.currentSpan() == null ? "none" : tracer.currentSpan().context().spanId());
          if (event.number() == 2) {
            throw new NotRetryableException("31415.92");
          }
        };

    stage.send(stage.posted("a", 1, "traceparent", "00-" + TRACE + "-0000000000000000-01"));
    stage.awaitNumbers(1);
    stage.send(stage.posted("a", 2, "traceparent", "00-" + TRACE + "-" + PARENT + "-01"));
    stage.awaitParked();

    assertThat(spans.ended)
        .extracting(
            MutableSpan::name,
            MutableSpan::traceId,
            MutableSpan::parentId,
            span -> span.tag("error.type"))
        .containsExactly(
            tuple("process ledger", TRACE, PARENT, NotRetryableException.class.getName()));
    assertThat(inScope).containsExactly("none", spans.ended.getFirst().id());
    assertThat(spans.ended.toString()).doesNotContain("31415.92");
  }

  static class Spans extends SpanHandler {
    final List<MutableSpan> ended = new CopyOnWriteArrayList<>();

    @Override
    public boolean end(TraceContext context, MutableSpan span, Cause cause) {
      return ended.add(span);
    }

    @Bean
    Tracer tracer() {
      Tracing tracing = Tracing.newBuilder().addSpanHandler(this).build();
      return new BraveTracer(
          tracing.tracer(), new BraveCurrentTraceContext(tracing.currentTraceContext()));
    }
  }
}
