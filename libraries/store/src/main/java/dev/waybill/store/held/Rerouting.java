package dev.waybill.store.held;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

/** A new route is the fix for a refused topic, so the relay's held events follow their type. */
public final class Rerouting {
  private Rerouting() {}

  private record Queue(String topic, String type) {}

  /** Moves held events to their type's topic, where later events of their keys wait behind them. */
  public static void apply(Connection connection, UnaryOperator<String> topicOfType)
      throws SQLException {
    String queues =
        """
        SELECT DISTINCT k.topic, e.type FROM waybill.held_key k
        JOIN waybill.held_event e ON e.key_id = k.id WHERE k.owner = ?
        """;
    for (Queue queue :
        Sql.query(
            connection,
            queues,
            row -> new Queue(row.getString(1), row.getString(2)),
            HeldEvents.RELAY)) {
      String topic = topicOfType.apply(queue.type());
      if (!topic.equals(queue.topic())) {
        HeldEvents.dropIfEmpty(connection, move(connection, queue, topic));
      }
    }
  }

  private static List<Long> move(Connection connection, Queue queue, String topic)
      throws SQLException {
    return Sql.query(
        connection,
        """
        WITH was AS (
          SELECT * FROM waybill.held_key k WHERE owner = ? AND topic = ?
            AND EXISTS (SELECT FROM waybill.held_event WHERE key_id = k.id AND type = ?)),
        now AS (
          INSERT INTO waybill.held_key (owner, topic, key_hash, attempts, due_at, cause)
          SELECT owner, ?, key_hash, attempts, due_at, cause FROM was
          ON CONFLICT (owner, topic, key_hash) DO UPDATE SET topic = excluded.topic
          RETURNING id, key_hash)
        UPDATE waybill.held_event e SET key_id = now.id FROM was JOIN now USING (key_hash)
        WHERE e.key_id = was.id AND e.type = ? RETURNING was.id
        """,
        row -> row.getLong(1),
        HeldEvents.RELAY,
        queue.topic(),
        queue.type(),
        topic,
        queue.type());
  }
}
