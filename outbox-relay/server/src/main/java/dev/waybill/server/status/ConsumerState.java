package dev.waybill.server.status;

import dev.waybill.server.access.Rows;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * How far behind a consumer is.
 *
 * @param lag offsets that it has yet to read, or null if Kafka could not say
 */
public record ConsumerState(
    String name, @Nullable Long lag, Backlog held, @Nullable String haltedBecause) {

  /** What the consumer's own tables say. */
  record Stored(
      String name,
      List<String> topics,
      Map<TopicPartition, Long> nextOffsets,
      Backlog held,
      @Nullable String haltedBecause) {

    static Stored read(String name, Connection connection) throws SQLException {
      String topics = "SELECT DISTINCT topic FROM waybill.subscription WHERE consumer = ?";
      Map<TopicPartition, Long> nextOffsets = new HashMap<>();
      AtomicReference<@Nullable String> halted = new AtomicReference<>();
      Rows.stream(
          connection,
          "SELECT topic, partition, next_offset, halted FROM waybill.consumer_offset WHERE consumer"
              + " = ?",
          List.of(name),
          0,
          row -> {
            nextOffsets.put(new TopicPartition(row.getString(1), row.getInt(2)), row.getLong(3));
            halted.compareAndSet(null, row.getString(4));
          });
      return new Stored(
          name,
          Sql.query(connection, topics, row -> row.getString(1), name),
          nextOffsets,
          Backlog.read(connection, name),
          halted.get());
    }

    long lag(Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {
      long lag = 0;
      for (var end : ends.entrySet()) {
        TopicPartition partition = end.getKey();
        if (topics.contains(partition.topic())) {
          long next =
              Math.max(nextOffsets.getOrDefault(partition, 0L), starts.getOrDefault(partition, 0L));
          lag += Math.max(0, end.getValue() - next);
        }
      }
      return lag;
    }

    ConsumerState with(@Nullable Long lag) {
      return new ConsumerState(name, lag, held, haltedBecause);
    }
  }
}
