package dev.waybill.server.service;

import dev.waybill.server.access.Unreached;
import dev.waybill.server.status.Backlog;
import dev.waybill.server.status.ConsumerState;
import dev.waybill.server.status.Slot;
import dev.waybill.server.status.Status;
import dev.waybill.store.held.HeldEvents;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Status} as gauges. They describe the installation, so every relay reports the same. What
 * is not known is left out. The only open-ended label is a consumer's name.
 */
final class StatusMeters {
  private final MeterRegistry registry;
  private final Map<Family, MultiGauge> gauges = new EnumMap<>(Family.class);
  private final Map<Family, List<MultiGauge.Row<?>>> rows = new EnumMap<>(Family.class);

  private enum Family {
    REACHABLE("Whether this relay can query the database, and Kafka"),
    LEADER_PRESENT("Whether any relay is leading"),
    HALTED("Whether the relay, or a consumer, waits for an operator"),
    LAG_SECONDS("How long the oldest unrelayed event has waited"),
    SLOT_LAG_BYTES("WAL that the relay has not confirmed"),
    SLOT_RETAINED_BYTES("WAL that the slot keeps on disk"),
    SLOT_HEADROOM_BYTES("WAL that can be written before the slot is lost"),
    SLOT_HEADROOM_SECONDS("How long the slot would last with no relay reading it"),
    HELD_EVENTS("Events that are parked, being retried, or waiting behind those"),
    CONSUMER_LAG("Offsets that a consumer has yet to read"),
    CONSUMER_REACHABLE("Whether a consumer's tables can be read");

    private final String description;

    Family(String description) {
      this.description = description;
    }
  }

  StatusMeters(MeterRegistry registry) {
    this.registry = registry;
  }

  void showDatabaseUnreachable() {
    flag(Family.REACHABLE, false, "system", "database");
    publish();
  }

  void show(Status status) {
    List<String> unreached = status.unchecked().stream().map(Unreached::name).toList();
    flag(Family.REACHABLE, true, "system", "database");
    flag(Family.REACHABLE, !unreached.contains(Status.KAFKA), "system", "kafka");
    flag(Family.LEADER_PRESENT, status.leader() != null);
    add(Family.LAG_SECONDS, status.lagSeconds());
    owner(HeldEvents.RELAY, status.held(), status.haltedBecause());
    Slot slot = status.slot();
    if (slot != null) {
      add(Family.SLOT_LAG_BYTES, slot.lagBytes());
      add(Family.SLOT_RETAINED_BYTES, slot.retainedBytes());
      add(Family.SLOT_HEADROOM_BYTES, slot.bytesUntilLimit());
      add(Family.SLOT_HEADROOM_SECONDS, slot.secondsUntilLimit());
    }
    for (ConsumerState consumer : status.consumers()) {
      owner(consumer.name(), consumer.held(), consumer.haltedBecause());
      add(Family.CONSUMER_LAG, consumer.lag(), "consumer", consumer.name());
      flag(Family.CONSUMER_REACHABLE, true, "consumer", consumer.name());
    }
    unreached.stream()
        .filter(name -> !name.equals(Status.KAFKA))
        .forEach(name -> flag(Family.CONSUMER_REACHABLE, false, "consumer", name));
    publish();
  }

  private void owner(String owner, Backlog held, @Nullable String haltedBecause) {
    flag(Family.HALTED, haltedBecause != null, "owner", owner);
    add(Family.HELD_EVENTS, held.parked(), "owner", owner, "state", "parked");
    add(Family.HELD_EVENTS, held.retrying(), "owner", owner, "state", "retrying");
    add(Family.HELD_EVENTS, held.waiting(), "owner", owner, "state", "waiting");
  }

  private void flag(Family family, boolean value, String... tags) {
    add(family, value ? 1 : 0, tags);
  }

  private void add(Family family, @Nullable Number value, String... tags) {
    if (value != null) {
      rows.computeIfAbsent(family, _ -> new ArrayList<>())
          .add(MultiGauge.Row.of(Tags.of(tags), value));
    }
  }

  private void publish() {
    for (Family family : Family.values()) {
      gauges
          .computeIfAbsent(family, this::gauge)
          .register(rows.getOrDefault(family, List.of()), true);
    }
    rows.clear();
  }

  private MultiGauge gauge(Family family) {
    String name = "waybill.status." + family.name().toLowerCase(Locale.ROOT).replace('_', '.');
    return MultiGauge.builder(name).description(family.description).register(registry);
  }
}
