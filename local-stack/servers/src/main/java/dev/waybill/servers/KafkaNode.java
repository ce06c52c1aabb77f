package dev.waybill.servers;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.kafka.common.Uuid;

/** The files, ports and configuration of one node, which is both broker and controller. */
record KafkaNode(int id, Path home, int port, int controllerPort) {
  private static final Map<String, String> QUICK_AND_SMALL =
      Map.ofEntries(
          Map.entry("auto.create.topics.enable", "false"),
          Map.entry("offsets.topic.num.partitions", "1"),
          Map.entry("transaction.state.log.num.partitions", "1"),
          Map.entry("group.initial.rebalance.delay.ms", "0"),
          Map.entry("group.min.session.timeout.ms", "1000"),
          // The default, 20, is added to the latency of back-to-back transactions.
          Map.entry("add.partitions.to.txn.retry.backoff.ms", "1"),
          // A starting broker waits for a few heartbeats, and a killed one for its old session.
          Map.entry("broker.heartbeat.interval.ms", "200"),
          Map.entry("broker.session.timeout.ms", "4000"),
          Map.entry("log.cleaner.dedupe.buffer.size", "8388608"));

  static KafkaNode in(Path dir, int id) throws IOException {
    Path home = PrivateFiles.directory(dir.toAbsolutePath().resolve("kafka"));
    return new KafkaNode(
        id,
        home,
        Ports.remembered(home.resolve("port")),
        Ports.remembered(home.resolve("controller-port")));
  }

  String address() {
    return Ports.LOOPBACK + ":" + port;
  }

  Path log() {
    return home.resolveSibling("kafka.log");
  }

  /** Writes this node's configuration, and returns the JVM that runs it. */
  JavaProcess.Builder configure(List<KafkaNode> cluster, Map<String, String> extra)
      throws IOException {
    var text = new ByteArrayOutputStream();
    properties(cluster, extra).store(text, null);
    Path config = home.resolve("server.properties");
    PrivateFiles.write(config, text.toString(StandardCharsets.ISO_8859_1));
    return JavaProcess.mainClass(KafkaMain.class)
        .jvm(
            "-Xms256m",
            "-Xmx1g",
            "-Dlogback.configurationFile=dev/waybill/servers/kafka-logback.xml")
        .args(config.toString(), cluster.getFirst().clusterId());
  }

  private Properties properties(List<KafkaNode> cluster, Map<String, String> extra) {
    String replicas = Integer.toString(Math.min(3, cluster.size()));
    String inSync = cluster.size() >= 3 ? "2" : "1";
    var properties = new Properties();
    properties.putAll(QUICK_AND_SMALL);
    properties.setProperty("node.id", Integer.toString(id));
    properties.setProperty("process.roles", "broker,controller");
    properties.setProperty("log.dirs", home.resolve("data").toString());
    properties.setProperty("controller.listener.names", "CONTROLLER");
    properties.setProperty(
        "controller.quorum.voters",
        cluster.stream()
            .map(node -> node.id + "@" + Ports.LOOPBACK + ":" + node.controllerPort)
            .collect(Collectors.joining(",")));
    properties.setProperty("default.replication.factor", replicas);
    properties.setProperty("offsets.topic.replication.factor", replicas);
    properties.setProperty("transaction.state.log.replication.factor", replicas);
    properties.setProperty("min.insync.replicas", inSync);
    properties.setProperty("transaction.state.log.min.isr", inSync);
    properties.putAll(extra);
    Map.of(
            "listeners",
            "PLAINTEXT://%s,CONTROLLER://%s:%d"
                .formatted(address(), Ports.LOOPBACK, controllerPort),
            "listener.security.protocol.map",
            "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL,SASL_PLAINTEXT:SASL_PLAINTEXT")
        .forEach((name, own) -> properties.merge(name, own, (more, base) -> base + "," + more));
    return properties;
  }

  private String clusterId() throws IOException {
    Path file = home.resolve("cluster-id");
    if (!Files.exists(file)) {
      PrivateFiles.write(file, Uuid.randomUuid().toString());
    }
    return Files.readString(file);
  }
}
