package dev.waybill.payroll;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.payroll.payrun.domain.RunState;
import dev.waybill.payroll.payrun.domain.RunStatus;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.roster.RosterOutcome;
import dev.waybill.servers.SharedServers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A running instance, reached as its users reach it. */
public final class Payroll implements AutoCloseable {
  public static final String PASSWORD = UUID.randomUUID().toString();
  public static final String SMALL_CHUNKS = "payroll.chunk-size=500";
  public static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String DATABASE = SharedServers.newDatabaseUrl();
  private static Payroll shared;

  private final ConfigurableApplicationContext context;

  public record Reply(HttpResponse<byte[]> response) {
    public int status() {
      return response.statusCode();
    }

    public String text() {
      return new String(response.body(), UTF_8);
    }

    public JsonNode json() {
      assertThat(status()).as(text()).isBetween(200, 299);
      return JSON.readTree(response.body());
    }

    public <T> T as(Class<T> type) {
      json();
      return JSON.readValue(response.body(), type);
    }

    /** The detail of a problem with the expected status. */
    public String problem(int status) {
      assertThat(status()).as(text()).isEqualTo(status);
      assertThat(response.headers().firstValue("Content-Type").orElseThrow())
          .startsWith("application/problem+json");
      return JSON.readTree(response.body()).get("detail").asString();
    }
  }

  /** Another instance on the same database. */
  public Payroll(String... settings) {
    Stream<String> usual =
        Stream.of(
            "server.port=0",
            "spring.datasource.url=" + DATABASE,
            "spring.kafka.bootstrap-servers=" + SharedServers.kafka().bootstrapServers(),
            "payroll.users.preparer.password=" + PASSWORD,
            "payroll.users.approver.password=" + PASSWORD,
            "payroll.users.both.password=" + PASSWORD,
            "payroll.users.both.roles=preparer,approver",
            "payroll.users.visitor.password=" + PASSWORD);
    context =
        SpringApplication.run(
            PayrollApplication.class,
            Stream.concat(usual, Stream.of(settings))
                .map(setting -> "--" + setting)
                .toArray(String[]::new));
  }

  /** The instance that all tests share, with no data. */
  public static Payroll empty() {
    if (shared == null) {
      shared = new Payroll(SMALL_CHUNKS);
    }
    shared.sql(
        "truncate payroll.pay_run, payroll.terms, payroll.opening_balance, payroll.pay_input,"
            + " payroll.input_change, payroll.input_evidence, payroll.payslip, payroll.problem,"
            + " payroll.pay_change, payroll.department_subtotal, payroll.audit,"
            + " payroll.event_count, payroll.doubtful_input, waybill.outbox");
    return shared;
  }

  /** Employees E1 to E{count}, each on 3,000 a month. */
  public static String roster(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> "E" + n + ",Person " + n + ",36000\n")
        .collect(Collectors.joining("", "employee_id,name,annual_salary\n", ""));
  }

  public String url(String path) {
    return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path;
  }

  public <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  public void sql(String statement) {
    bean(JdbcTemplate.class).execute(statement);
  }

  /** The payloads in the outbox, oldest first. */
  public <T> List<T> published(Class<T> type) {
    return bean(JdbcClient.class)
        .sql("select payload from waybill.event where type = ? order by sequence")
        .param(type.getSimpleName())
        .query((row, _) -> JSON.readValue(row.getString(1), type))
        .list();
  }

  public Reply get(String path) {
    return send(request("approver", path));
  }

  public Reply post(String user, String path) {
    return send(request(user, path).POST(HttpRequest.BodyPublishers.noBody()));
  }

  public Reply upload(String query, String contentType, byte[] csv) {
    return send(
        request("preparer", "/api/roster" + query)
            .header("Content-Type", contentType)
            .POST(HttpRequest.BodyPublishers.ofByteArray(csv)));
  }

  public Reply upload(String query, String csv) {
    return upload(query, "text/csv", csv.getBytes(UTF_8));
  }

  public RosterOutcome importRoster(String csv) {
    return upload("", csv).as(RosterOutcome.class);
  }

  public Reply enter(String family, Object input) {
    return send(
        request("preparer", "/api/inputs/" + family)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(input))));
  }

  public RunStatus run(String month) {
    return get("/api/runs/" + month).as(RunStatus.class);
  }

  public RunStatus awaitState(String month, RunState state) {
    return await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofMinutes(2))
        .until(() -> run(month), run -> run.state() == state);
  }

  public RunStatus calculate(String month) {
    post("preparer", "/api/runs/" + month + "/calculate").json();
    return awaitState(month, RunState.CALCULATED);
  }

  public Reply freeze(String month) {
    return post("approver", "/api/runs/" + month + "/freeze?revision=" + run(month).revision());
  }

  public RunStatus issueAndClose(String month) {
    post("preparer", "/api/runs/" + month + "/issue").json();
    awaitState(month, RunState.ISSUED);
    return post("approver", "/api/runs/" + month + "/close").as(RunStatus.class);
  }

  public RunStatus pay(String month) {
    calculate(month);
    freeze(month).json();
    return issueAndClose(month);
  }

  public Payslip payslip(String month, String employeeId) {
    return get("/api/runs/" + month + "/payslip?employeeId=" + employeeId).as(Payslip.class);
  }

  public HttpRequest.Builder request(String user, String path) {
    return HttpRequest.newBuilder(URI.create(url(path)))
        .header(
            "Authorization",
            "Basic " + Base64.getEncoder().encodeToString((user + ":" + PASSWORD).getBytes(UTF_8)));
  }

  public static Reply send(HttpRequest.Builder request) {
    return new Reply(
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join());
  }

  @Override
  public void close() {
    context.close();
  }
}
