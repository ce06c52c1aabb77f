package dev.waybill.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;

/** The process that stands in for a container. */
record Container(JavaProcess process, int port, String healthPath) implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  void awaitHealthy() {
    awaitOk(healthPath);
  }

  void awaitOk(String path) {
    process.await(path + " to answer 200", () -> status(request(path)) == 200);
  }

  /** Returns the status. */
  int post(String path, String credentials, String csv) {
    return status(
        request(path)
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)))
            .header("Content-Type", "text/csv")
            .POST(BodyPublishers.ofString(csv)));
  }

  @Override
  public void close() {
    process.kill();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://" + Ports.LOOPBACK + ":" + port + path));
  }

  private static int status(HttpRequest.Builder request) {
    try {
      return HTTP.send(request.build(), BodyHandlers.discarding()).statusCode();
    } catch (IOException notListening) {
      return 0;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
