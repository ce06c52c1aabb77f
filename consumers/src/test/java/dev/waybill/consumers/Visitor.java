package dev.waybill.consumers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.Ports;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP client with one user's credentials. */
final class Visitor {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  private final HttpClient http =
      HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
  private final String origin;
  private final String user;
  private final String password;

  Visitor(String port, String user, String password) {
    this.origin = "http://" + Ports.LOOPBACK + ":" + port;
    this.user = user;
    this.password = password;
  }

  Visitor signIn() {
    String token = page("/login").select("[name=_csrf]").val();
    var answer =
        post("/login", "username=%s&password=%s&_csrf=%s".formatted(user, password, token));
    assertThat(answer.headers().firstValue("Location").orElseThrow()).doesNotContain("error");
    return this;
  }

  HttpResponse<String> get(String path) {
    return send(request(path));
  }

  HttpResponse<String> post(String path, String form) {
    return send(
        request(path)
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString(form)));
  }

  String text(String path) {
    HttpResponse<String> answer = get(path);
    assertThat(answer.statusCode()).as("status of %s", path).isEqualTo(200);
    return answer.body();
  }

  JsonNode json(String path) {
    return JSON.readTree(text(path));
  }

  Document page(String path) {
    return Jsoup.parse(text(path), URI.create(origin).resolve(path).toString());
  }

  /** The values at some JSON pointers, separated by spaces. */
  static String valuesAt(JsonNode node, String... pointers) {
    return Stream.of(pointers)
        .map(pointer -> node.requiredAt("/" + pointer).asString())
        .collect(Collectors.joining(" "));
  }

  /** {@link #valuesAt} for each item of an array. */
  static List<String> rows(JsonNode array, String... pointers) {
    return array.valueStream().map(item -> valuesAt(item, pointers)).toList();
  }

  private HttpRequest.Builder request(String path) {
    var request = HttpRequest.newBuilder(URI.create(origin).resolve(path));
    if (path.startsWith("/api/")) {
      String credentials =
          Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
      return request.header("Authorization", "Basic " + credentials);
    }
    return path.startsWith("/actuator/") ? request : request.header("Accept", "text/html,*/*");
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    return http.sendAsync(request.build(), BodyHandlers.ofString()).join();
  }
}
