package dev.waybill.servers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A Kafka broker in KRaft mode, which does not create topics by itself. It keeps its files in
 * {@code dir/kafka} and logs to {@code dir/kafka.log}. The system property {@code
 * waybill.kafka.jvm} replaces its JVM options, which favour a quick start over peak speed.
 */
public final class KafkaServer implements AutoCloseable {
  private final KafkaNode node;
  private final JavaProcess.Builder jvm;
  private JavaProcess process;

  KafkaServer(KafkaNode node, List<KafkaNode> cluster, Map<String, String> properties)
      throws IOException {
    this.node = node;
    jvm = node.configure(cluster, properties);
    String options = System.getProperty("waybill.kafka.jvm", "").strip();
    if (options.isEmpty()) {
      jvm.quickStart();
    } else {
      jvm.jvm(options.split("\\s+", -1));
    }
    process = jvm.start(node.log());
  }

  /** Blocks until the broker is ready. A directory used before keeps its data and its port. */
  public static KafkaServer start(Path dir) {
    return start(dir, Map.of());
  }

  /**
   * As {@link #start(Path)}, with further broker properties. {@code listeners} and {@code
   * listener.security.protocol.map} add to the plaintext listener; the rest replace defaults.
   */
  public static KafkaServer start(Path dir, Map<String, String> properties) {
    KafkaServer server = launch(dir, properties);
    server.awaitReady();
    return server;
  }

  /** Returns at once, so that other things can start meanwhile; see {@link #awaitReady}. */
  public static KafkaServer launch(Path dir, Map<String, String> properties) {
    return Unchecked.get(() -> {
      KafkaNode node = KafkaNode.in(dir, 1);
      return new KafkaServer(node, List.of(node), properties);
    });
  }

  public void awaitReady() {
    try {
      process.await("Kafka to start", () -> process.output().contains("Kafka Server started"));
    } catch (RuntimeException e) {
      kill();
      throw e;
    }
  }

  public String bootstrapServers() {
    return node.address();
  }

  public int nodeId() {
    return node.id();
  }

  public ChildProcess process() {
    return process;
  }

  public void freeze() {
    process.freeze();
  }

  public void thaw() {
    process.thaw();
  }

  public void kill() {
    process.kill();
  }

  public void stop() {
    process.stop();
  }

  /** Starts again on the same port, after a clean stop if the broker is running. */
  public void restart() {
    stop();
    process = jvm.start(node.log());
    awaitReady();
  }

  @Override
  public void close() {
    stop();
  }
}
