package dev.waybill.systemtests.payroll;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A running payroll or consumers program, and a client for it. */
final class Service implements AutoCloseable {
  private final HttpClient http =
      HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
  private final String password = UUID.randomUUID().toString();
  private final int port = Ports.free();
  private final JavaProcess process;

  Service(JavaProcess.Builder jvm, Path log) {
    process =
        jvm.env("SERVER_PORT", Integer.toString(port))
            .env("PAYROLL_USERS_PREPARER_PASSWORD", password)
            .env("PAYROLL_USERS_APPROVER_PASSWORD", password)
            .start(log);
  }

  JavaProcess process() {
    return process;
  }

  Service awaitUp() {
    process.await(
        "health UP",
        () ->
            http.sendAsync(request("/actuator/health").build(), BodyHandlers.discarding())
                .handle((answer, _) -> answer != null && answer.statusCode() == 200)
                .join());
    return this;
  }

  JsonNode get(String path) {
    return api("preparer", request(path));
  }

  JsonNode post(String user, String path) {
    return api(user, request(path).POST(BodyPublishers.noBody()));
  }

  void signIn() {
    var token = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)").matcher(page("/login"));
    assertThat(token.find()).isTrue();
    String form = "username=preparer&password=" + password + "&_csrf=" + token.group(1);
    send(
        request("/login")
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString(form)),
        302);
  }

  String page(String path) {
    return send(request(path), 200);
  }

  @Override
  public void close() {
    process.kill();
  }

  private JsonNode api(String user, HttpRequest.Builder request) {
    String credentials =
        Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    return JsonMapper.shared()
        .readTree(send(request.header("Authorization", "Basic " + credentials), 200, 202));
  }

  private String send(HttpRequest.Builder request, Integer... statuses) {
    var answer = http.sendAsync(request.build(), BodyHandlers.ofString()).join();
    assertThat(answer.statusCode())
        .as(() -> answer.uri() + " answered " + answer.body())
        .isIn(List.of(statuses));
    return answer.body();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://" + Ports.LOOPBACK + ":" + port + path));
  }
}
