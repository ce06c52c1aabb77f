package dev.waybill.relay.autoconfigure;

import dev.waybill.relay.Relay;
import dev.waybill.relay.RelayStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** A relay's status as meters. No tag grows with the events. */
record RelayMetrics(Relay relay) implements MeterBinder {

  @Override
  public void bindTo(MeterRegistry registry) {
    for (RelayStatus.Role role : RelayStatus.Role.values()) {
      gauge("role", "1 for the role that the relay has", status -> status.role() == role ? 1 : 0)
          .tag("role", role.name().toLowerCase(Locale.ROOT))
          .register(registry);
    }
    gauge("advancing", "1 if it leads and its position moves", status -> status.advancing() ? 1 : 0)
        .register(registry);
    gauge(
            "lag",
            "The age of the last relayed commit",
            status -> status.lag() == null ? Double.NaN : status.lag().toMillis() / 1000.0)
        .baseUnit("seconds")
        .register(registry);
    counter(registry, "published", "Events committed to Kafka", RelayStatus::published);
    counter(registry, "parked", "Events that Kafka refused", RelayStatus::parked);
    counter(registry, "repairs", "Repairs from the table", RelayStatus::repairs);
    counter(registry, "terms", "Times that it took the lead", RelayStatus::terms);
  }

  private Gauge.Builder<Relay> gauge(
      String name, String text, ToDoubleFunction<RelayStatus> value) {
    return Gauge.builder("waybill.relay." + name, relay, it -> value.applyAsDouble(it.status()))
        .description(text);
  }

  private void counter(
      MeterRegistry registry, String name, String text, ToDoubleFunction<RelayStatus> value) {
    FunctionCounter.builder("waybill.relay." + name, relay, it -> value.applyAsDouble(it.status()))
        .description(text)
        .register(registry);
  }
}
