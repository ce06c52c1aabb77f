package dev.waybill.systemtests.harness;

import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.lang3.function.Failable;

/**
 * A stock Kafka Connect worker with Debezium, set up by the project's {@code worker.properties}.
 */
public final class ConnectWorker implements AutoCloseable {
  private static final String MAIN = "org.apache.kafka.connect.cli.ConnectDistributed";

  private final String url = "http://" + Ports.LOOPBACK + ":" + Ports.free();
  private final JavaProcess process;

  /**
   * Blocks until the worker is ready.
   *
   * @param name sets its group and topics apart from those of other workers
   */
  public ConnectWorker(
      String name, Map<String, String> environment, List<String> jvmOptions, Path dir) {
    Path config = dir.resolve("worker.properties");
    Failable.run(() -> configure(name, config));
    var jvm =
        JavaProcess.mainClass(MAIN, Checkout.resolve("connect-config/worker/target/lib") + "/*")
            .jvm(jvmOptions.toArray(String[]::new))
            .args(config.toString());
    environment.forEach(jvm::env);
    process = jvm.start(dir.resolve("connect.log"));
    process.await(
        "Kafka Connect to start", () -> process.output().contains("Kafka Connect started"));
  }

  public JavaProcess process() {
    return process;
  }

  /** Takes the JSON of a connector, with its name and config. */
  public void create(String connector) {
    var request =
        HttpRequest.newBuilder(URI.create(url + "/connectors"))
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(connector))
            .build();
    HttpResponse<String> response =
        Failable.get(() -> HttpClient.newHttpClient().send(request, BodyHandlers.ofString()));
    if (response.statusCode() != 201) {
      throw process.failure("The connector was refused: " + response.body());
    }
  }

  @Override
  public void close() {
    process.kill();
  }

  private void configure(String name, Path config) throws IOException {
    var properties = new Properties();
    try (var shipped =
        Files.newBufferedReader(Checkout.resolve("connect-config/files/worker.properties"))) {
      properties.load(shipped);
    }
    properties.replaceAll((_, value) -> value.toString().replace("waybill-connect", name));
    properties.setProperty("listeners", url);
    Files.createDirectories(config.getParent());
    try (var own = Files.newBufferedWriter(config)) {
      properties.store(own, null);
    }
  }
}
