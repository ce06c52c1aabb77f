package dev.waybill.systemtests.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Pays one employee on the whole stack, through a failure at every stage, and reads what leaks. */
@Tag("slow")
class TroubledMonthIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("waybill.checkout"));
  private static final Duration PATIENCE = Duration.ofSeconds(40);
  private static final String SALARY = "73219.80";
  private static final String MONTHLY = "6101.65";
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
  private static final String RUN = "runs/2026-04";

  private final HttpClient http = HttpClient.newHttpClient();
  private final List<String> exportedSpans = new CopyOnWriteArrayList<>();
  private JsonNode stack;

  @Test
  void oneTraceReachesTheConsumersAndNoPayReachesALogMetricOrSpan(@TempDir Path dir)
      throws Exception {
    HttpServer collector = startCollector();
    try (JavaProcess up =
        JavaProcess.jar(CHECKOUT.resolve("local-stack/launcher/target/waybill-launcher.jar"))
            .quickStart()
            .jvm("-Dwaybill.checkout=" + CHECKOUT)
            .args("up", "--data-dir", dir.resolve("data").toString())
            .env(
                "MANAGEMENT_OPENTELEMETRY_TRACING_EXPORT_OTLP_ENDPOINT",
                "http://" + Ports.LOOPBACK + ":" + collector.getAddress().getPort() + "/v1/traces")
            .start(dir.resolve("up.log"))) {
      up.await("the stack", () -> Files.exists(dir.resolve("data/stack.json")));
      stack = JsonMapper.shared().readTree(dir.resolve("data/stack.json"));

      payThroughFailures();

      String traceId = new String(HexFormat.of().parseHex(TRACE), ISO_8859_1);
      await()
          .atMost(PATIENCE)
          .untilAsserted(() ->
              assertThat(exportedSpans)
                  .filteredOn(batch -> batch.contains(traceId))
                  .anyMatch(batch -> batch.contains("/api/runs/{month}/freeze"))
                  .anyMatch(batch -> batch.contains("process attendance")));
      List<String> seen = new ArrayList<>(exportedSpans);
      seen.add(sql("SELECT string_agg(cause, ' ') FROM waybill.held"));
      seen.add(
          send(HttpRequest.newBuilder(
                  URI.create(stack.get("relayUrl").asString() + "/actuator/prometheus")))
              .body());
      up.stop();
      try (Stream<Path> files = Files.walk(dir, 2)) {
        List<Path> logs = files.filter(file -> file.toString().endsWith(".log")).toList();
        assertThat(logs).hasSizeGreaterThanOrEqualTo(6);
        for (Path log : logs) {
          seen.add(Files.readString(log, ISO_8859_1));
        }
      }
      assertThat(seen.stream().flatMap(String::lines))
          .anyMatch(line -> line.contains("Parked"))
          .noneMatch(line -> line.contains("73219.8") || line.contains(MONTHLY));
    } finally {
      collector.stop(0);
    }
  }

  private void payThroughFailures() throws Exception {
    String roster = "employee_id,name,annual_salary\nE1,Person 1," + SALARY;
    assertThat(post("preparer", "roster", roster + "x\n").statusCode()).isBetween(400, 499);
    assertThat(post("preparer", "roster", roster + "\n").statusCode()).isLessThan(300);

    // PostgreSQL quotes the whole row when a constraint refuses it.
    sql("ALTER TABLE tax.payslip ADD CONSTRAINT broken CHECK (false)");
    sql(
        "ALTER TABLE waybill.outbox ADD CONSTRAINT broken CHECK (type <> 'PaySlipIssued') NOT"
            + " VALID");
    post("preparer", RUN + "/calculate", "");
    int revision =
        awaitRun(run -> run.path("state").asString().equals("CALCULATED")).path("revision").asInt();
    assertThat(post("approver", RUN + "/freeze?revision=" + revision, "").statusCode())
        .isLessThan(300);
    awaitRun(run -> run.path("state").asString().equals("FROZEN"));
    post("preparer", RUN + "/issue", "");
    awaitRun(run -> !run.path("failure").asString("").isEmpty());
    sql("ALTER TABLE waybill.outbox DROP CONSTRAINT broken");
    awaitRun(run -> run.path("state").asString().equals("ISSUED"));
    assertThat(sql("SELECT payload FROM waybill.event WHERE type = 'PaySlipIssued'"))
        .contains(MONTHLY);

    String insert =
        "INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload) VALUES"
            + " (gen_random_uuid(), 'payslip', 'E2', '%s', '%s')";
    sql(insert.formatted("PaySlipIssued", "{\"gross\": \"" + MONTHLY + " pounds\"}"));
    sql(insert.formatted("not a topic", "{\"gross\": " + MONTHLY + "}"));
    String failed =
        "SELECT string_agg(owner || ' ' || convert_from(key, 'UTF8'), ', ') FROM waybill.held WHERE"
            + " cause IS NOT NULL";
    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(sql(failed)).contains("relay E2", "finance E2", "tax E1"));
  }

  private HttpServer startCollector() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v1/traces",
        exchange -> {
          exportedSpans.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    server.start();
    return server;
  }

  private JsonNode awaitRun(Predicate<JsonNode> fits) {
    return await()
        .atMost(PATIENCE)
        .until(() -> JsonMapper.shared().readTree(send(payroll("preparer", RUN)).body()), fits);
  }

  private HttpResponse<String> post(String user, String path, String csv) throws Exception {
    return send(
        payroll(user, path)
            .header("traceparent", "00-" + TRACE + "-00f067aa0ba902b7-01")
            .header("Content-Type", "text/csv")
            .POST(HttpRequest.BodyPublishers.ofString(csv)));
  }

  private HttpRequest.Builder payroll(String user, String path) {
    String login = user + ":" + stack.at("/passwords/" + user).asString();
    return HttpRequest.newBuilder(URI.create(stack.get("payrollUrl").asString() + "/api/" + path))
        .header(
            "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  /** Returns the first value of a query. */
  private String sql(String text) throws SQLException {
    try (Connection connection = DriverManager.getConnection(stack.get("databaseUrl").asString());
        Statement statement = connection.createStatement()) {
      return statement.execute(text) && statement.getResultSet().next()
          ? statement.getResultSet().getString(1)
          : "";
    }
  }
}
