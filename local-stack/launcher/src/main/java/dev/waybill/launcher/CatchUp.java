package dev.waybill.launcher;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Waits until every consumer has dealt with all that payroll published. */
record CatchUp(LocalStack stack, Database database, Admin kafka, Progress progress) {
  /**
   * The relay sends in commit order, so an arrived close says sooner than a checkpoint that it is
   * done.
   */
  private static final String CLOSES_ON_THEIR_WAY =
      """
      SELECT count(*)
      FROM (SELECT id FROM waybill.outbox WHERE type = 'PayrollClosed' ORDER BY seq DESC LIMIT 1) newest
      WHERE NOT EXISTS (SELECT FROM waybill.processed_event WHERE event_id = newest.id)
        AND NOT EXISTS (SELECT FROM waybill.held_event WHERE event_id = newest.id)
      """;

  private static final String UNRELAYED =
      """
      SELECT sum(event_count) FROM waybill.outbox o
      WHERE NOT EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid)
      """;

  private static final String KEYS_BEING_RETRIED =
      "SELECT count(*) FROM waybill.held_key WHERE due_at IS NOT NULL";

  private record Subscription(String consumer, String topic) {}

  private record Position(String consumer, TopicPartition partition) {}

  /** Parked events end the wait too: the check that follows reports them. */
  void await() throws IOException, InterruptedException, SQLException, ExecutionException {
    progress.step("Waiting for the consumers");
    var patience = new Patience(stack, "the consumers to catch up");
    patience.countDown(
        "events to relay",
        () -> database.count(CLOSES_ON_THEIR_WAY) == 0 ? 0 : database.count(UNRELAYED));
    List<Subscription> subscriptions =
        database.list(
            "SELECT DISTINCT consumer, topic FROM waybill.subscription",
            row -> new Subscription(row.getString(1), row.getString(2)));
    Map<TopicPartition, Long> ends = endOffsets(subscriptions);
    patience.countDown("records to go", () -> unread(subscriptions, ends));
    patience.countDown("keys being retried", () -> database.count(KEYS_BEING_RETRIED));
  }

  private Map<TopicPartition, Long> endOffsets(List<Subscription> subscriptions)
      throws InterruptedException, ExecutionException {
    var topics =
        kafka.listTopics().names().get().stream()
            .filter(topic -> subscriptions.stream().anyMatch(it -> it.topic().equals(topic)))
            .toList();
    var wanted = new HashMap<TopicPartition, OffsetSpec>();
    for (var topic : kafka.describeTopics(topics).allTopicNames().get().values()) {
      for (var partition : topic.partitions()) {
        wanted.put(new TopicPartition(topic.name(), partition.partition()), OffsetSpec.latest());
      }
    }
    var ends = new HashMap<TopicPartition, Long>();
    kafka
        .listOffsets(wanted)
        .all()
        .get()
        .forEach((partition, end) -> ends.put(partition, end.offset()));
    return ends;
  }

  private long unread(List<Subscription> subscriptions, Map<TopicPartition, Long> ends)
      throws SQLException {
    var read = new HashMap<Position, Long>();
    database
        .list(
            "SELECT consumer, topic, partition, next_offset FROM waybill.consumer_offset",
            row ->
                Map.entry(
                    new Position(
                        row.getString(1), new TopicPartition(row.getString(2), row.getInt(3))),
                    row.getLong(4)))
        .forEach(entry -> read.put(entry.getKey(), entry.getValue()));
    long unread = 0;
    for (Subscription subscription : subscriptions) {
      for (var end : ends.entrySet()) {
        if (end.getKey().topic().equals(subscription.topic())) {
          var position = new Position(subscription.consumer(), end.getKey());
          unread += Math.max(0, end.getValue() - read.getOrDefault(position, 0L));
        }
      }
    }
    return unread;
  }
}
