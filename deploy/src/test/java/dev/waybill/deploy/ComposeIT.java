package dev.waybill.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.Ports;
import dev.waybill.servers.PostgresServer;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs what docker-compose.yml describes without Docker, changing only addresses and paths. */
class ComposeIT {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+):\\?[^}]*}");
  private static final Pattern KAFKA_PLACES =
      Pattern.compile("KAFKA_(.*LISTENERS|.*VOTERS|LOG_DIRS)");

  @TempDir Path dir;
  final Properties passwords = new Properties();
  final Map<String, String> addresses = new HashMap<>();
  JsonNode services;

  @Test
  void aPayRunReachesTheConsumersThroughEitherRelay() throws Exception {
    Object compose =
        new Yaml().load(Files.readString(Image.CHECKOUT.resolve("docker-compose.yml")));
    services = new JsonMapper().valueToTree(compose).path("services");
    generatePasswords();
    try (var kafka = KafkaServer.launch(dir, kafkaSettings());
        var postgres = PostgresServer.start(dir, postgresSettings())) {
      String database =
          postgres.createDatabase(services.at("/postgres/environment/POSTGRES_DB").asString());
      passwords.setProperty("DATABASE_PASSWORD", postgres.password());
      addresses.put("postgres:5432", Ports.LOOPBACK + ":" + postgres.port());
      addresses.put("kafka:9092", kafka.bootstrapServers());
      kafka.awaitReady();

      try (Container first = run("relay-1");
          Container payroll = run("payroll");
          Container consumers = run("consumers")) {
        first.awaitHealthy();
        try (Container second = run("relay-2")) {
          payroll.awaitHealthy();
          consumers.awaitHealthy();
          String preparer = "preparer:" + passwords.getProperty("PREPARER_PASSWORD");
          assertThat(
                  payroll.post(
                      "/api/roster", preparer, "employee_id,name,annual_salary\nE1,Ada,36000\n"))
              .isEqualTo(200);
          assertThat(payroll.post("/api/runs/2026-04/calculate", preparer, "")).isEqualTo(202);
          awaitRow(database, "SELECT FROM analytics.month_total WHERE headcount = 1");
          second.awaitHealthy();

          first.process().stop();

          String approver = "approver:" + passwords.getProperty("APPROVER_PASSWORD");
          assertThat(payroll.post("/api/runs/2026-04/freeze?revision=1", approver, ""))
              .isEqualTo(200);
          awaitRow(database, "SELECT FROM attendance.month_lock WHERE locked");
        }
      }
      kafka.kill();
    }
  }

  private void generatePasswords() throws IOException, InterruptedException {
    var script =
        new ProcessBuilder(Image.CHECKOUT.resolve("deploy/new-passwords").toString())
            .directory(dir.toFile());
    assertThat(script.start().waitFor()).isZero();
    assertThat(script.start().waitFor()).as("a second run, which must not overwrite").isOne();
    passwords.load(new StringReader(Files.readString(dir.resolve(".env"))));
  }

  private Map<String, String> postgresSettings() {
    // Off, unless the file turns it on.
    var settings = new HashMap<>(Map.of("wal_level", "replica"));
    for (JsonNode option : services.at("/postgres/command")) {
      String[] nameAndValue = option.asString().substring("--".length()).split("=", 2);
      settings.put(nameAndValue[0], nameAndValue[1]);
    }
    return settings;
  }

  private Map<String, String> kafkaSettings() {
    var settings = new HashMap<String, String>();
    for (var variable : services.at("/kafka/environment").properties()) {
      if (!KAFKA_PLACES.matcher(variable.getKey()).matches()) {
        String name = variable.getKey().substring("KAFKA_".length());
        settings.put(
            name.toLowerCase(Locale.ROOT).replace('_', '.'), variable.getValue().asString());
      }
    }
    return settings;
  }

  private Container run(String name) throws IOException {
    var environment = new HashMap<String, String>();
    for (var variable : services.path(name).path("environment").properties()) {
      String value =
          VARIABLE
              .matcher(variable.getValue().asString())
              .replaceAll(match -> Objects.requireNonNull(passwords.getProperty(match.group(1))));
      for (var address : addresses.entrySet()) {
        value = value.replace(address.getKey(), address.getValue());
      }
      environment.put(variable.getKey(), value);
    }
    environment.replace("SPRING_MAIL_HOST", Ports.LOOPBACK);
    environment.replace("SPRING_MAIL_PORT", Integer.toString(Ports.free()));
    return Image.of(services.path(name).at("/build/target").asString())
        .run(environment, dir.resolve(name + ".log"));
  }

  private static void awaitRow(String database, String sql) throws SQLException {
    try (var connection = DriverManager.getConnection(database);
        var query = connection.prepareStatement(sql)) {
      await(sql).atMost(Duration.ofMinutes(1)).until(() -> query.executeQuery().next());
    }
  }
}
