package dev.waybill.systemtests.bench;

import static java.util.Objects.requireNonNull;

import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import dev.waybill.systemtests.harness.ConnectWorker;
import dev.waybill.systemtests.harness.PlainRows;
import java.io.InputStream;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.lang3.function.Failable;
import tools.jackson.databind.json.JsonMapper;

/** Debezium on Kafka Connect, tuned, exactly once. */
final class Connect implements Carrier {
  @Override
  public PlainRows install(Stage stage) {
    PlainRows table = Peers.createTableWithHeaders(stage, "");
    stage.database().execute("CREATE PUBLICATION peer FOR TABLE outbox WITH (publish = 'insert')");
    stage
        .database()
        .execute("SELECT pg_create_logical_replication_slot(?, 'pgoutput')", stage.name());
    return table;
  }

  @Override
  public JavaProcess start(Stage stage, Goal goal) {
    var config = new Properties();
    Failable.run(() -> {
      try (InputStream tuned = Connect.class.getResourceAsStream("connector.properties")) {
        config.load(requireNonNull(tuned));
      }
    });
    config.putAll(
        Map.of(
            "database.hostname", Ports.LOOPBACK,
            "database.port", Integer.toString(stage.postgres().port()),
            "database.dbname", stage.name(),
            "database.user", stage.postgres().user(),
            "database.password", stage.postgres().password(),
            "slot.name", stage.name(),
            "transforms.outbox.route.topic.replacement", stage.topicPrefix() + "${routedByValue}"));
    Peers.producer(stage, goal, "none")
        .forEach((name, value) -> config.setProperty("producer.override." + name, value));
    var environment = Map.of("WAYBILL_KAFKA", stage.kafka());
    var worker =
        new ConnectWorker(stage.topicPrefix() + "connect", environment, Peers.JVM, stage.dir());
    worker.create(JsonMapper.shared().writeValueAsString(Map.of("name", "peer", "config", config)));
    return worker.process();
  }
}
