package dev.waybill.systemtests.bench;

import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.PostgresServer;
import dev.waybill.servers.PrivateFiles;
import dev.waybill.systemtests.harness.Checkout;
import dev.waybill.systemtests.harness.Closer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The PostgreSQL, with fsync on, and the broker that all contenders use in turn. */
final class Servers extends Closer {
  /** Logs stay there after a run. */
  static final Path DIR = Checkout.resolve("system-tests/target/bench");

  final PostgresServer postgres;
  final KafkaServer kafka;

  Servers() throws IOException {
    this(Map.of());
  }

  Servers(Map<String, String> brokerProperties) throws IOException {
    PrivateFiles.deleteTree(DIR);
    own(() -> PrivateFiles.deleteTree(DIR.resolve("kafka")));
    own(() -> PrivateFiles.deleteTree(DIR.resolve("postgres")));
    System.getProperties()
        .putIfAbsent("waybill.kafka.jvm", "-XX:+UseParallelGC -Xms1g -XX:+AlwaysPreTouch");
    var broker = new HashMap<>(brokerProperties);
    broker.put("log.segment.delete.delay.ms", "0");
    kafka = KafkaServer.launch(DIR, broker);
    own(kafka::kill);
    postgres = PostgresServer.start(DIR, Map.of("shared_buffers", "512MB", "min_wal_size", "4GB"));
    own(postgres::crash);
    kafka.awaitReady();
  }
}
