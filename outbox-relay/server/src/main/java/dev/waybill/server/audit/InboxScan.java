package dev.waybill.server.audit;

import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Rows;
import dev.waybill.server.audit.Journey.Stop;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One consumer's tables as of one moment, and what they mean for an event. */
final class InboxScan {
  private final String name;
  private final int subject;
  private final Map<String, Subscription> subscriptions = new HashMap<>();
  private final Map<TopicPartition, Long> nextOffsets = new HashMap<>();
  private Instant prunedThrough = Instant.MIN;

  /** A type that joined a topic late was passed over until then. */
  private record Subscription(String topic, Instant since, boolean joinedLate) {}

  InboxScan(String name, int subject) {
    this.name = name;
    this.subject = subject;
  }

  String name() {
    return name;
  }

  void read(Connection connection, Extent extent, Ledger ledger) throws SQLException {
    readSubscriptions(connection, extent);
    if (subscriptions.isEmpty()) {
      return;
    }
    Rows.stream(
        connection,
        "SELECT topic, partition, next_offset FROM waybill.consumer_offset WHERE consumer = ?",
        List.of(name),
        0,
        row ->
            nextOffsets.put(new TopicPartition(row.getString(1), row.getInt(2)), row.getLong(3)));
    UUID[] few = extent.idsIfFew();
    Rows.stream(
        connection,
        """
        SELECT event_id, (date_part('epoch', processed_at) * 1000000)::bigint
        FROM waybill.processed_event WHERE consumer = ? AND
        """
            + (few == null ? "processed_at >= ?" : "event_id = ANY (?)"),
        List.<Object>of(name, few == null ? extent.from() : few),
        20_000,
        row ->
            ledger.add(
                new Fact(
                    row.getObject(1, UUID.class),
                    Fact.Kind.PROCESSED,
                    subject,
                    row.getLong(2),
                    "")));
    HeldScan.read(connection, name, subject, ledger);
  }

  private void readSubscriptions(Connection connection, Extent extent) throws SQLException {
    Rows.stream(
        connection,
        """
        SELECT event_type, topic, subscribed_at, pruned_through,
          subscribed_at > min(subscribed_at) OVER (PARTITION BY topic) AS joined_late
        FROM waybill.subscription JOIN waybill.consumer ON name = consumer WHERE consumer = ?
        """,
        List.of(name),
        0,
        row -> {
          prunedThrough =
              Objects.requireNonNullElse(Rows.instant(row, "pruned_through"), Instant.MIN);
          String type = row.getString("event_type");
          if (extent.has(type)) {
            Instant since = requireNonNull(Rows.instant(row, "subscribed_at"));
            subscriptions.put(
                type,
                new Subscription(row.getString("topic"), since, row.getBoolean("joined_late")));
          }
        });
    subscriptions.forEach((type, subscription) -> {
      if (!subscription.topic().equals(extent.topicOf(type))) {
        throw new OperationException(
            "it reads %s from %s, but by waybill.topics here that type goes to %s"
                .formatted(type, subscription.topic(), extent.topicOf(type)));
      }
    });
  }

  /** Null if this consumer does not take the event's type. */
  @Nullable Stop stop(Journey journey, List<Fact> facts, KafkaScan kafka) {
    Subscription subscription = subscriptions.get(journey.type());
    if (subscription == null) {
      return null;
    }
    Stop recorded = HeldScan.stop(facts, subject, name);
    if (recorded != null) {
      return recorded;
    }
    boolean predates = journey.writtenAt().isBefore(subscription.since());
    Outcome inKafka = journey.stops().getFirst().outcome();
    if (journey.records().isEmpty() && inKafka != Outcome.TOO_OLD) {
      return new Stop(name, inKafka, Stop.NOT_IN_KAFKA);
    }
    if (journey.records().stream().anyMatch(this::isUnread)) {
      return new Stop(name, Outcome.IN_FLIGHT, "not read yet");
    }
    if (!journey.writtenAt().isAfter(prunedThrough)) {
      return new Stop(name, Outcome.TOO_OLD, "its processed ids of that age are pruned");
    }
    if (journey.records().isEmpty()) {
      return predates || kafka.isCompacted(subscription.topic())
          ? new Stop(name, Outcome.TOO_OLD, Stop.NOT_IN_KAFKA)
          : new Stop(name, Outcome.MISSING, "never processed, and expired from Kafka");
    }
    return predates && subscription.joinedLate()
        ? new Stop(name, Outcome.TOO_OLD, "written before it subscribed to this type")
        : new Stop(name, Outcome.MISSING, "read past, but never processed");
  }

  private boolean isUnread(Journey.Position record) {
    var partition = new TopicPartition(record.topic(), record.partition());
    return record.offset() >= nextOffsets.getOrDefault(partition, 0L);
  }
}
