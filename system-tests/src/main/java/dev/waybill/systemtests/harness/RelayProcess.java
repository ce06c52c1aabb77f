package dev.waybill.systemtests.harness;

import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.function.Failable;

/** The relay's own jar, with its own JVM options. */
public final class RelayProcess implements AutoCloseable {
  public static final Path JVM_OPTIONS = Checkout.resolve("outbox-relay/server/jvm.options");

  private static final String JAR = "outbox-relay/server/target/waybill-relay-server.jar";
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final int port = Ports.free();
  private final JavaProcess.Builder jvm;
  private JavaProcess process;

  /** Returns at once. Settings go among the JVM options, as system properties. */
  public RelayProcess(String databaseUrl, String kafka, List<String> jvmOptions, Path log) {
    jvm =
        JavaProcess.jar(Checkout.resolve(JAR))
            .jvm("@" + JVM_OPTIONS)
            .jvm(jvmOptions.toArray(String[]::new))
            .args("relay", "--database-url", databaseUrl, "--kafka", kafka)
            .args("--port", Integer.toString(port));
    process = jvm.start(log);
  }

  public JavaProcess process() {
    return process;
  }

  /** Sends SIGKILL, starts it again and returns at once. */
  public void killAndRestart() {
    process.kill();
    process = jvm.start(process.log());
  }

  /** Everything that it has logged, over all its restarts. */
  public String log() {
    return Failable.get(() -> Files.readString(process.log()));
  }

  public RelayProcess awaitUp() {
    return awaitHealth(200, "UP");
  }

  public RelayProcess awaitDown() {
    return awaitHealth(503, "DOWN");
  }

  @Override
  public void close() {
    process.kill();
  }

  private RelayProcess awaitHealth(int status, String name) {
    Wait.until("health " + name + " in " + process.log(), () -> healthStatus() == status);
    return this;
  }

  private int healthStatus() throws InterruptedException {
    if (!process.isAlive()) {
      throw process.failure("The relay has exited");
    }
    var uri = URI.create("http://%s:%d/actuator/health".formatted(Ports.LOOPBACK, port));
    try {
      var request = HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(10)).build();
      return HTTP.send(request, BodyHandlers.discarding()).statusCode();
    } catch (IOException notListening) {
      return 0;
    }
  }
}
