package dev.waybill.relay;

import static org.awaitility.Awaitility.await;

import dev.waybill.events.Topics;
import dev.waybill.servers.SharedServers;
import dev.waybill.store.Migrations;
import dev.waybill.store.Sql;
import dev.waybill.store.held.Backoff;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** A new database, and topics of its own, for relays inside the test's JVM. */
final class Pipeline implements AutoCloseable {
  final String prefix = UUID.randomUUID() + ".";
  final Database database = new Database(SharedServers.newDatabaseUrl(), Map.of());
  final Connection connection;
  private final KafkaClients kafka =
      new KafkaClients(SharedServers.kafka().bootstrapServers(), Map.of());
  private final List<Relay> relays = new ArrayList<>();

  Pipeline() throws SQLException {
    Migrations.migrate(database.dataSource());
    connection = database.connect();
  }

  Relay startRelay() {
    return startRelay(Map.of(), Duration.ofDays(30));
  }

  Relay startRelay(Map<String, String> routes, Duration retention) {
    Relay relay =
        new Relay(
            new RelaySettings(
                "relay-" + relays.size(),
                database,
                kafka,
                new Topics(prefix, routes),
                new RelaySettings.NewTopics(1, null, Map.of()),
                Duration.ofSeconds(5),
                retention,
                new Backoff(Duration.ofMillis(50), 1, Duration.ofMillis(50), 0),
                20_000));
    relays.add(relay);
    relay.start();
    return relay;
  }

  UUID insert(String type, String key, String payload) throws SQLException {
    UUID id = UUID.randomUUID();
    Sql.execute(
        connection,
        "INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload) VALUES (?,"
            + " 'thing', ?, ?, ?)",
        id,
        key,
        type,
        payload);
    return id;
  }

  List<String> column(String sql) throws SQLException {
    return Sql.query(connection, sql, row -> row.getString(1));
  }

  void awaitColumn(String sql, String... expected) {
    await().atMost(Duration.ofSeconds(30)).until(() -> column(sql), List.of(expected)::equals);
  }

  void awaitAllSent() {
    awaitColumn("SELECT DISTINCT status FROM waybill.event", "sent");
  }

  /** All that is committed to the type's topic. */
  List<ConsumerRecord<byte[], byte[]>> read(String type) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    TopicPartition partition = new TopicPartition(prefix + type, 0);
    try (var consumer = new KafkaConsumer<byte[], byte[]>(kafka.consumer())) {
      consumer.assign(List.of(partition));
      long end = consumer.endOffsets(List.of(partition)).get(partition);
      while (consumer.position(partition) < end) {
        consumer.poll(Duration.ofMillis(20)).forEach(records::add);
      }
    }
    return records;
  }

  @Override
  public void close() throws SQLException {
    relays.forEach(Relay::close);
    String slot = "FROM pg_replication_slots WHERE database = current_database()";
    awaitColumn("SELECT slot_name " + slot + " AND active");
    Sql.execute(connection, "SELECT pg_drop_replication_slot(slot_name) " + slot);
    connection.close();
  }
}
