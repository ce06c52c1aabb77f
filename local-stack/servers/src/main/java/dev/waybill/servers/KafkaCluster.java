package dev.waybill.servers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Three brokers. Topics have three replicas and need two in sync, so any one broker may fail. */
public final class KafkaCluster implements AutoCloseable {
  private static final int SIZE = 3;

  private final List<KafkaServer> brokers = new ArrayList<>();

  private KafkaCluster() {}

  public static KafkaCluster start(Path dir) {
    return start(dir, Map.of());
  }

  /** Blocks until every broker is ready. The properties go to each of them. */
  public static KafkaCluster start(Path dir, Map<String, String> properties) {
    var cluster = new KafkaCluster();
    try {
      Unchecked.run(() -> {
        var nodes = new ArrayList<KafkaNode>();
        for (int id = 1; id <= SIZE; id++) {
          nodes.add(KafkaNode.in(dir.resolve("broker-" + id), id));
        }
        for (KafkaNode node : nodes) {
          cluster.brokers.add(new KafkaServer(node, nodes, properties));
        }
      });
      cluster.brokers.forEach(KafkaServer::awaitReady);
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  public String bootstrapServers() {
    return brokers.stream().map(KafkaServer::bootstrapServers).collect(Collectors.joining(","));
  }

  /** The broker with this node id, from 1 to 3. */
  public KafkaServer broker(int nodeId) {
    return brokers.get(nodeId - 1);
  }

  /** Kills the brokers: the last one could not shut down in order, having lost its quorum. */
  @Override
  public void close() {
    brokers.forEach(KafkaServer::kill);
  }
}
