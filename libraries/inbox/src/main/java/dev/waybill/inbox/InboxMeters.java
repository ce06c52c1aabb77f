package dev.waybill.inbox;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToDoubleFunction;

/** Meters tagged by consumer, and by nothing that a record could supply. */
final class InboxMeters implements MeterBinder {
  private final InboxRuntime runtime;

  InboxMeters(InboxRuntime runtime) {
    this.runtime = runtime;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    runtime.observe(running -> new Meters(registry, running).register());
  }

  private record Meters(MeterRegistry registry, RunningConsumer running) {
    void register() {
      InboxConsumer.Tally tally = running.consumer().tally();
      counter("processed", "Events whose handler has committed", tally.processed());
      counter("duplicates", "Redelivered events that were passed over", tally.duplicates());
      counter("skipped", "Records of a type that the consumer does not handle", tally.skipped());
      counter("failures", "Attempts that events have used up", tally.failures());
      stored(
          "held", "Events parked, backing off or waiting", c -> (double) c.held().counts().held());
      stored(
          "parked", "Events that wait for an operator", c -> (double) c.held().counts().parked());
      stored(
          "halted",
          "1 while Kafka has lost unread events",
          c -> c.offsets().haltedReason() == null ? 0 : 1);
      gauge("stopped", "1 if a thread is not running", each -> each.isRunning() ? 0 : 1);
      gauge("waiting", "1 during an outage", each -> each.outage() == null ? 0 : 1);
    }

    private void counter(String name, String description, LongAdder count) {
      FunctionCounter.builder("waybill.inbox." + name, count, LongAdder::doubleValue)
          .description(description)
          .tag("consumer", running.consumer().name())
          .register(registry);
    }

    /** Unknown during an outage, so that a scrape does not wait for the database. */
    private void stored(String name, String description, ToDoubleFunction<InboxConsumer> value) {
      gauge(
          name,
          description,
          each -> each.outage() == null ? value.applyAsDouble(each.consumer()) : Double.NaN);
    }

    private void gauge(String name, String description, ToDoubleFunction<RunningConsumer> value) {
      Gauge.builder("waybill.inbox." + name, running, value)
          .description(description)
          .tag("consumer", running.consumer().name())
          .register(registry);
    }
  }
}
