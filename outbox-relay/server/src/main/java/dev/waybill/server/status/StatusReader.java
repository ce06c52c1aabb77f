package dev.waybill.server.status;

import dev.waybill.relay.Installation;
import dev.waybill.server.access.Cluster;
import dev.waybill.server.access.Inboxes;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Rows;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.access.Verdict;
import dev.waybill.store.Sql;
import dev.waybill.store.held.HeldEvents;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Status} together from PostgreSQL and Kafka. It needs no running relay. */
public final class StatusReader {
  private static final double WORRYING_LAG_SECONDS = 60;

  private final Systems systems;
  private final List<Unreached> unreached = new ArrayList<>();

  private record RelayRow(
      @Nullable String leader,
      @Nullable Instant since,
      @Nullable String halted,
      double lagSeconds) {}

  private StatusReader(Systems systems) {
    this.systems = systems;
  }

  public static Status read(Systems systems) throws SQLException {
    return new StatusReader(systems).status();
  }

  private Status status() throws SQLException {
    RelayRow relay;
    Slot slot;
    Backlog held;
    try (Connection connection = systems.database()) {
      Installation installation = Installation.of(connection);
      slot = Slot.read(connection, installation.slot());
      held = Backlog.read(connection, HeldEvents.RELAY);
      relay = readRelay(connection);
    }
    List<ConsumerState> consumers = consumers();
    List<String> problems = problems(relay, slot, held, consumers);
    return new Status(
        Verdict.of(!problems.isEmpty(), !unreached.isEmpty()),
        problems,
        relay.leader(),
        relay.leader() == null ? null : relay.since(),
        relay.halted(),
        relay.lagSeconds(),
        slot,
        held,
        consumers,
        unreached);
  }

  /** A killed leader leaves its name behind, so the name counts only while its lock is held. */
  private static RelayRow readRelay(Connection connection) throws SQLException {
    String sql =
        "SELECT CASE WHEN ? THEN leader END AS leader, leader_since, halted_because FROM"
            + " waybill.relay";
    return Sql.query(
            connection,
            sql,
            row ->
                new RelayRow(
                    row.getString("leader"),
                    Rows.instant(row, "leader_since"),
                    row.getString("halted_because"),
                    Lag.seconds(connection)),
            LeaderLock.isHeld(connection))
        .getFirst();
  }

  private List<ConsumerState> consumers() throws SQLException {
    List<ConsumerState.Stored> stored = new ArrayList<>();
    unreached.addAll(
        Inboxes.visit(
            systems,
            (name, connection) -> stored.add(ConsumerState.Stored.read(name, connection))));
    try {
      Cluster cluster = systems.cluster();
      Cluster.await(cluster.admin().describeCluster().clusterId());
      List<TopicPartition> partitions =
          cluster.partitions(stored.stream().flatMap(c -> c.topics().stream()).distinct().toList());
      Map<TopicPartition, Long> starts = cluster.offsets(partitions, OffsetSpec.earliest());
      Map<TopicPartition, Long> ends = cluster.offsets(partitions, OffsetSpec.latest());
      return stored.stream().map(c -> c.with(c.lag(starts, ends))).toList();
    } catch (OperationException | KafkaException e) {
      unreached.add(new Unreached(Status.KAFKA, OperationException.describe(e)));
      return stored.stream().map(c -> c.with(null)).toList();
    }
  }

  private static List<String> problems(
      RelayRow relay, @Nullable Slot slot, Backlog held, List<ConsumerState> consumers) {
    List<String> problems = new ArrayList<>();
    if (relay.halted() != null) {
      problems.add("The relay is halted: " + relay.halted());
    } else if (relay.leader() == null) {
      problems.add("No relay is leading.");
    } else if (relay.lagSeconds() > WORRYING_LAG_SECONDS) {
      problems.add("The relay is " + (long) relay.lagSeconds() + " s behind.");
    }
    if (slot != null && slot.isLost()) {
      problems.add(
          "The slot has lost WAL. A running relay replaces it and repairs from the table.");
    }
    if (held.parked() > 0) {
      problems.add("The relay has parked " + held.parked() + " event(s).");
    }
    for (ConsumerState consumer : consumers) {
      if (consumer.haltedBecause() != null) {
        problems.add(consumer.name() + " is halted: " + consumer.haltedBecause());
      }
      if (consumer.held().parked() > 0) {
        problems.add(consumer.name() + " has parked " + consumer.held().parked() + " event(s).");
      }
    }
    return problems;
  }
}
