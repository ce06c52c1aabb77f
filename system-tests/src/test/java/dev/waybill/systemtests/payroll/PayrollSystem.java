package dev.waybill.systemtests.payroll;

import dev.waybill.events.EventIds;
import dev.waybill.events.EventTypes;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.SharedServers;
import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import dev.waybill.systemtests.harness.Checkout;
import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A database and a relay of a test's own, and the payroll programs that it starts on them. */
final class PayrollSystem implements AutoCloseable {
  static final Path CONSUMERS = Checkout.resolve("consumers/target/payroll-consumers.jar");
  static final Path PAYROLL = Checkout.resolve("payroll-app/target/payroll-app.jar");
  private static final EventTypes TYPES = new EventTypes();
  private static final JsonEventSerializer JSON = new JsonEventSerializer();

  private final String name;
  private final Rig rig;

  PayrollSystem(String name) {
    this.name = name;
    rig = new Rig(name, SharedServers.kafka().bootstrapServers());
    rig.startRelay("waybill.topics.prefix=" + name + ".");
  }

  Database database() {
    return rig.database();
  }

  Path dir() {
    return rig.dir();
  }

  String groupOf(String consumer) {
    return name + "-" + consumer;
  }

  /** Returns at once. */
  Service start(String label, JavaProcess.Builder jvm) {
    jvm.jvm("-Xmx256m", "-XX:+ExitOnOutOfMemoryError")
        .env("SPRING_DATASOURCE_URL", database().url())
        .env("SPRING_KAFKA_BOOTSTRAP_SERVERS", rig.kafka())
        .args("--waybill.topics.prefix=" + name + ".")
        .args("--waybill.inbox.defaults.group-prefix=" + groupOf(""));
    return rig.own(new Service(jvm, dir().resolve(label + ".log")));
  }

  /** Commits the events to the outbox, in this order. */
  void publish(Collection<?> events) {
    List<OutboxEvent> rows = events.stream().map(PayrollSystem::serialized).toList();
    database().commit(connection -> OutboxTable.append(connection, rows));
  }

  /** Waits until all five consumers have the whole of each of this many closed months. */
  void awaitConsumers(int months) {
    Map.of(
            "tax.month_total", "complete",
            "finance.month_total", "status IN ('COMPLETE', 'MISMATCH')",
            "analytics.month_total", "basis = 'ISSUED'",
            "attendance.month_lock", "locked")
        .forEach((table, whole) ->
            Wait.until(
                table,
                () ->
                    database().number("SELECT count(*) FROM " + table + " WHERE " + whole)
                        == months));
    Wait.until(
        "notification to queue a mail per payslip",
        () ->
            database()
                .finds(
                    "SELECT FROM notification.mail HAVING count(*) >= (SELECT sum(payslips) FROM"
                        + " tax.month_total)"));
    Wait.until(
        "rewound consumers to read everything again",
        () ->
            !database().finds("SELECT FROM waybill.consumer_offset WHERE next_offset < furthest"));
  }

  @Override
  public void close() {
    rig.close();
  }

  private static OutboxEvent serialized(Object event) {
    String type = TYPES.typeOf(event.getClass()).name();
    return new OutboxEvent(
        EventIds.rising().next(),
        "test",
        TYPES.keyOf(event),
        type,
        JSON.serialize(event),
        true,
        Map.of());
  }
}
