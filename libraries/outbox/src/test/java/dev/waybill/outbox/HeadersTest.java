package dev.waybill.outbox;

import static dev.waybill.events.HeaderNames.CAUSATION_ID;
import static dev.waybill.events.HeaderNames.CORRELATION_ID;
import static dev.waybill.events.HeaderNames.TRACEPARENT;
import static dev.waybill.outbox.JdbcApplication.publish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import brave.Tracing;
import brave.handler.SpanHandler;
import dev.waybill.events.Event;
import dev.waybill.events.EventContext;
import dev.waybill.outbox.shop.Noted;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class HeadersTest {
  private static final Noted EVENT = new Noted("key", "note");
  private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

  private final ApplicationContextRunner application = JdbcApplication.create();

  @Event(name = "Revised", version = 2, aggregate = "order", key = "id")
  record Revised(int id) {}

  @Test
  void thereAreNoMoreThanNeeded() {
    application.run(context -> {
      var headers = publish(context, EVENT, new Revised(1)).headers();
      assertThat(headers.getFirst())
          .containsOnlyKeys(
              "id",
              "ce_id",
              "ce_specversion",
              "ce_source",
              "ce_type",
              "ce_time",
              "ce_sequence",
              "content-type");
      assertThat(headers.get(1)).containsEntry("ce_dataschema", "urn:waybill:Revised:2");
    });
  }

  @Test
  void correlationCausationTraceAndTenantPassDownAChainOfHandlers() {
    EventDecorator tenant =
        (_, headers) -> headers.put("tenant", EventContext.current().headers().get("tenant"));
    UUID root = UUID.randomUUID();
    application
        .withBean(EventDecorator.class, () -> tenant)
        .run(context -> {
          Map<String, String> child;
          try (var scope =
              EventContext.handling(
                  root, Map.of(TRACEPARENT, TRACE, "tenant", "acme", "other", "x"))) {
            child = publish(context, EVENT).headers().get(0);
          }
          try (var scope = EventContext.handling(UUID.fromString(child.get("id")), child)) {
            assertThat(publish(context, EVENT).headers().get(1))
                .containsEntry(CORRELATION_ID, root.toString())
                .containsEntry(CAUSATION_ID, child.get("id"))
                .containsEntry(TRACEPARENT, TRACE)
                .containsEntry("tenant", "acme")
                .doesNotContainKey("other");
          }
          assertThat(EventContext.current()).isEqualTo(EventContext.NONE);
        });
  }

  @Test
  void eachEventOfABundleKeepsItsOwn() {
    EventDecorator byKey = (event, headers) -> headers.put("tenant", ((Noted) event).key());
    List<String> tenants = IntStream.range(0, 40).mapToObj(number -> "t" + number / 3).toList();
    application
        .withBean(EventDecorator.class, () -> byKey)
        .run(context -> {
          StoredEvents stored =
              publish(context, tenants.stream().map(key -> new Noted(key, "")).toArray());
          assertThat(stored.rows()).hasSize(1);
          assertThat(stored.headers().stream().map(headers -> headers.get("tenant")).toList())
              .isEqualTo(tenants);
        });
  }

  @Test
  void thoseThatCannotBeSentAreRefused() {
    EventDecorator asTold =
        (event, headers) -> headers.put(((Noted) event).key(), ((Noted) event).note());
    application
        .withBean(EventDecorator.class, () -> asTold)
        .run(context -> {
          assertThatThrownBy(() -> publish(context, new Noted("ce_type", "x")))
              .hasMessageContaining("is set by Waybill");
          assertThatThrownBy(() -> publish(context, new Noted("tenant", null)))
              .hasMessageContaining("name and a value");
          assertThatThrownBy(() -> publish(context, new Noted("tenant", "\0")))
              .hasMessageContaining("NUL");
        });
  }

  @Test
  void theCurrentSpanIsTheParentUnlessItWouldCutAnInheritedTrace() {
    try (Tracing brave = Tracing.newBuilder().addSpanHandler(new SpanHandler() {}).build()) {
      Tracer tracer =
          new BraveTracer(
              brave.tracer(), new BraveCurrentTraceContext(brave.currentTraceContext()));
      application
          .withBean(Tracer.class, () -> tracer)
          .run(context -> {
            var span = tracer.nextSpan().start();
            try (var inSpan = tracer.withSpan(span)) {
              assertThat(publish(context, EVENT).headers().getFirst().get(TRACEPARENT))
                  .matches("00-[0-9a-f]{32}-[0-9a-f]{16}-01")
                  .endsWith(span.context().traceId() + "-" + span.context().spanId() + "-01");
              try (var scope =
                  EventContext.handling(UUID.randomUUID(), Map.of(TRACEPARENT, TRACE))) {
                assertThat(publish(context, EVENT).headers().get(1))
                    .containsEntry(TRACEPARENT, TRACE);
              }
            }
          });
    }
  }
}
