package dev.waybill.server.audit;

import dev.waybill.server.access.Inboxes;
import dev.waybill.server.access.Rows;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.audit.Journey.Stop;
import dev.waybill.store.held.HeldEvents;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Works out the journey of each selected event. It reads the outbox, then Kafka, then the
 * consumers: in that order, an event that moves on meanwhile can look late but never lost.
 */
final class Audit {
  private Audit() {}

  /** Picks the events, on a connection that sees one moment of the outbox. */
  interface Source {
    void read(Connection connection, Consumer<Written> sink) throws SQLException;
  }

  /**
   * What the journeys leave out.
   *
   * @param readToEnd false if Kafka has later records that were not looked at
   */
  record Coverage(List<Unreached> unreached, boolean readToEnd) {}

  /** Gives the journeys in no order. */
  static Coverage run(
      Systems systems, Source source, KafkaScan.Reach reach, Consumer<Journey> visitor)
      throws SQLException, IOException {
    try (Ledger ledger = new Ledger()) {
      Extent extent = readOutbox(systems, source, ledger);
      KafkaScan kafka = new KafkaScan(systems, extent);
      boolean readToEnd = extent.isEmpty() || kafka.read(reach, ledger);
      List<InboxScan> inboxes = new ArrayList<>();
      AtomicInteger subjects = new AtomicInteger();
      List<Unreached> unreached =
          Inboxes.visit(
              systems,
              (consumer, connection) -> {
                InboxScan inbox = new InboxScan(consumer, subjects.getAndIncrement());
                inbox.read(connection, extent, ledger);
                inboxes.add(inbox);
              });
      ledger.forEachEvent(facts -> visitor.accept(journey(facts, extent, kafka, inboxes)));
      Set<String> known = new HashSet<>();
      inboxes.forEach(inbox -> known.add(inbox.name()));
      unreached.forEach(consumer -> known.add(consumer.name()));
      List<Unreached> strangers =
          Strangers.reading(extent.topics(), known, systems.cluster().admin());
      return new Coverage(
          Stream.of(kafka.unread(), unreached, strangers).flatMap(List::stream).toList(),
          readToEnd);
    }
  }

  private static Extent readOutbox(Systems systems, Source source, Ledger ledger)
      throws SQLException {
    Extent extent = new Extent(systems.topics());
    try (Connection connection = systems.database()) {
      Rows.freeze(connection);
      source.read(
          connection,
          event ->
              ledger.add(
                  new Fact(
                      event.id(),
                      event.relayed() ? Fact.Kind.RELAYED : Fact.Kind.PENDING,
                      extent.include(event),
                      Fact.micros(event.at()),
                      event.checksum())));
      HeldScan.read(connection, HeldEvents.RELAY, Fact.RELAY, ledger);
    }
    return extent;
  }

  private static Journey journey(
      List<Fact> facts, Extent extent, KafkaScan kafka, List<InboxScan> inboxes) {
    Fact written = facts.getFirst();
    List<Journey.Position> records = new ArrayList<>(1);
    boolean altered = false;
    for (Fact fact : facts) {
      if (fact.kind() == Fact.Kind.RECORD || fact.kind() == Fact.Kind.REPLAYED_RECORD) {
        records.add(kafka.position(fact));
        altered |= fact.checksum() != written.checksum();
      }
    }
    String type = extent.type(written.subject());
    List<Stop> stops = new ArrayList<>();
    stops.add(
        records.isEmpty() ? absent(facts, extent.topicOf(type), kafka) : present(records, altered));
    Journey journey = new Journey(written.event(), type, written.time(), records, stops);
    for (InboxScan inbox : inboxes) {
      Stop stop = inbox.stop(journey, facts, kafka);
      if (stop != null) {
        stops.add(stop);
      }
    }
    return journey;
  }

  private static Stop present(List<Journey.Position> records, boolean altered) {
    if (altered) {
      return new Stop(Journey.KAFKA, Outcome.ALTERED, "the key or payload is not the outbox's");
    }
    long copies = records.size() == 1 ? 1 : records.stream().filter(r -> !r.replay()).count();
    return copies > 1
        ? new Stop(Journey.KAFKA, Outcome.DUPLICATED, copies + " copies")
        : new Stop(Journey.KAFKA, Outcome.ARRIVED, "");
  }

  private static Stop absent(List<Fact> facts, String topic, KafkaScan kafka) {
    Stop held = HeldScan.stop(facts, Fact.RELAY, Journey.KAFKA);
    if (held != null) {
      return held;
    }
    Fact written = facts.getFirst();
    return written.kind() == Fact.Kind.PENDING
        ? new Stop(Journey.KAFKA, Outcome.IN_FLIGHT, "not relayed yet")
        : kafka.absence(topic, written.time());
  }
}
