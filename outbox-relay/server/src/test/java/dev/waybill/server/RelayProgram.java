package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.waybill.servers.JavaProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The packaged relay, as a child process on a free port. */
final class RelayProgram implements AutoCloseable {
  static final Path MODULE =
      Path.of(System.getProperty("waybill.checkout"), "outbox-relay", "server");
  static final Path JAR = MODULE.resolve("target/waybill-relay-server.jar");
  private static final Pattern LISTENING =
      Pattern.compile("Listening on port \\d+: (http://[0-9.:]+)");
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  final JavaProcess process;
  private String url;

  RelayProgram(List<String> arguments, Map<String, String> environment) throws IOException {
    JavaProcess.Builder builder =
        JavaProcess.jar(JAR).quickStart().jvm("-Xmx256m").args(arguments.toArray(String[]::new));
    environment.forEach(builder::env);
    process =
        builder
            .args("--port", "0", "--waybill.status-interval=500ms")
            .start(Files.createTempFile(JAR.getParent(), "relay", ".log"));
  }

  String url() {
    if (url == null) {
      process.await("its port", () -> LISTENING.matcher(process.output()).find());
      url = LISTENING.matcher(process.output()).results().findFirst().orElseThrow().group(1);
    }
    return url;
  }

  HttpResponse<String> send(String method, String path, String... login) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .method(method, HttpRequest.BodyPublishers.noBody());
    if (login.length > 0) {
      request.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(String.join(":", login).getBytes(UTF_8)));
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  String awaitBody(String path, String... parts) {
    url();
    return await()
        .atMost(Pipeline.PATIENCE)
        .until(() -> send("GET", path).body(), body -> Stream.of(parts).allMatch(body::contains));
  }

  void awaitUpAs(String role) {
    awaitBody(
        "/actuator/health", "\"role\":\"" + role + "\"", "\"advancing\":" + role.equals("LEADER"));
  }

  @Override
  public void close() {
    process.stop();
  }
}
