package dev.waybill.systemtests.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.servers.JavaProcess;
import dev.waybill.systemtests.harness.PlainRows;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A tuned polling relay, in a process of its own. It delivers at least once. */
final class Poller implements Carrier {
  private static final String TAKE =
      """
      DELETE FROM outbox
      WHERE seq > 0 AND seq <= (SELECT max(seq) FROM (SELECT seq FROM outbox ORDER BY seq LIMIT 10000) due)
      RETURNING id::text, aggregateid, type, payload, ce_time, ce_sequence
      """;
  private static final int IDLE_MILLIS = 5;
  private static final byte[] SPEC_VERSION = "1.0".getBytes(UTF_8);
  private static final byte[] SOURCE = ("/" + Payslip.AGGREGATE).getBytes(UTF_8);
  private static final byte[] JSON = "application/json".getBytes(UTF_8);

  @Override
  public PlainRows install(Stage stage) {
    return Peers.createTableWithHeaders(stage, ", seq bigserial PRIMARY KEY");
  }

  @Override
  public JavaProcess start(Stage stage, Goal goal) {
    var jvm =
        JavaProcess.mainClass(Poller.class)
            .jvm(Peers.JVM.toArray(String[]::new))
            .args(stage.database().url(), stage.topicPrefix(), "bootstrap.servers", stage.kafka());
    Peers.producer(stage, goal, "lz4").forEach((name, value) -> jvm.args(name, value));
    return jvm.start(stage.dir().resolve("poller.log"));
  }

  /** Takes the database's URL, the topics' prefix, and the producer's settings in pairs. */
  public static void main(String[] args) throws Exception {
    Map<String, Object> settings = new HashMap<>();
    for (int i = 2; i < args.length; i += 2) {
      settings.put(args[i], args[i + 1]);
    }
    var bytes = new ByteArraySerializer();
    try (var producer = new KafkaProducer<>(settings, bytes, bytes);
        Connection connection = DriverManager.getConnection(args[0]);
        PreparedStatement take = connection.prepareStatement(TAKE)) {
      connection.setAutoCommit(false);
      while (true) {
        List<Future<RecordMetadata>> sends = send(take, producer, args[1]);
        producer.flush();
        for (Future<RecordMetadata> send : sends) {
          send.get();
        }
        connection.commit();
        if (sends.isEmpty()) {
          Thread.sleep(IDLE_MILLIS);
        }
      }
    }
  }

  private static List<Future<RecordMetadata>> send(
      PreparedStatement take, Producer<byte[], byte[]> producer, String prefix)
      throws SQLException {
    List<Future<RecordMetadata>> sends = new ArrayList<>();
    try (ResultSet row = take.executeQuery()) {
      while (row.next()) {
        var record =
            new ProducerRecord<>(prefix + row.getString(3), row.getBytes(2), row.getBytes(4));
        record
            .headers()
            .add("id", row.getBytes(1))
            .add("ce_id", row.getBytes(1))
            .add("ce_sequence", row.getBytes(6))
            .add("ce_specversion", SPEC_VERSION)
            .add("ce_source", SOURCE)
            .add("ce_type", row.getBytes(3))
            .add("ce_time", row.getBytes(5))
            .add("content-type", JSON);
        sends.add(producer.send(record));
      }
    }
    return sends;
  }
}
