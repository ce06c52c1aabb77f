package dev.waybill.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Base64;
import tools.jackson.databind.JsonNode;

/** Payroll's REST API. Every call that the demo makes can safely be repeated. */
final class PayrollApi {
  private static final Duration OUTAGE_LIMIT = Duration.ofMinutes(1);
  private static final Duration RESPONSE_LIMIT = Duration.ofMinutes(15);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final LocalStack stack;

  PayrollApi(LocalStack stack) {
    this.stack = stack;
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return json(send(request("preparer", path)));
  }

  JsonNode post(String user, String path) throws IOException, InterruptedException {
    return json(send(request(user, path).POST(BodyPublishers.noBody())));
  }

  JsonNode importRoster(Path csv) throws IOException, InterruptedException {
    var request = request("preparer", "roster").header("Content-Type", "text/csv");
    return json(send(request.POST(BodyPublishers.ofFile(csv))));
  }

  void download(String path, Path file) throws IOException, InterruptedException {
    try (InputStream body = send(request("preparer", path))) {
      Files.copy(body, file, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private HttpRequest.Builder request(String user, String path) {
    String credentials = user + ":" + stack.info().passwords().get(user);
    return HttpRequest.newBuilder(stack.info().payrollUrl().resolve("/api/" + path))
        .timeout(RESPONSE_LIMIT)
        .header(
            "Authorization",
            "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
  }

  /** Rides out a restart of payroll or its database. */
  private InputStream send(HttpRequest.Builder builder) throws IOException, InterruptedException {
    HttpRequest request = builder.build();
    var patience =
        new Patience(stack, "payroll to answer " + request.uri().getPath(), OUTAGE_LIMIT);
    while (true) {
      HttpResponse<InputStream> response;
      try {
        response = http.send(request, BodyHandlers.ofInputStream());
      } catch (IOException down) {
        patience.pauseAt("no answer");
        continue;
      }
      if (response.statusCode() < 300) {
        return response.body();
      }
      if (response.statusCode() < 500) {
        throw refusal(response.statusCode(), json(response.body()));
      }
      response.body().close();
      patience.pauseAt("HTTP status " + response.statusCode());
    }
  }

  private static IllegalStateException refusal(int status, JsonNode problem) {

    return new IllegalStateException(
        "Payroll refused: " + problem.path("detail").asString("HTTP status " + status));
  }

  private static JsonNode json(InputStream body) throws IOException {
    try (body) {
      return Json.read(new String(body.readAllBytes(), UTF_8));
    }
  }
}
