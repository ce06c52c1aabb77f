package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.PostgresServer;
import dev.waybill.servers.SharedServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class RelayServiceIT {
  @Test
  void waitsOutTheDatabaseThenLeadsAndHandsOverOnSigterm(@TempDir Path dir) throws Exception {
    try (PostgresServer postgres =
            PostgresServer.start(dir, Map.of("fsync", "off", "max_slot_wal_keep_size", "1GB"));
        Pipeline pipeline =
            new Pipeline(
                postgres.createDatabase("app"), SharedServers.kafka().bootstrapServers())) {
      pipeline.startBilling().stopBilling();
      postgres.stop();
      Files.writeString(
          Files.createDirectory(dir.resolve("secrets")).resolve("waybill.relay.database-url"),
          pipeline.url);
      Map<String, String> fromEnvironment =
          Map.of(
              "SPRING_CONFIG_IMPORT",
              "configtree:" + dir + "/secrets/",
              "WAYBILL_RELAY_KAFKA",
              pipeline.kafka,
              "WAYBILL_TOPICS_PREFIX",
              pipeline.prefix,
              "LOGGING_STRUCTURED_FORMAT_CONSOLE",
              "ecs");
      Path temporary = Files.createDirectory(dir.resolve("temporary"));
      Map<String, String> ownTemporary =
          Map.of("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary);
      try (RelayProgram first = new RelayProgram(pipeline.arguments("relay"), ownTemporary)) {
        assertThat(first.url()).startsWith("http://127.0.0.1:");
        first.awaitBody("/actuator/health", "DOWN", "WAITING", "PostgreSQL at");
        first.awaitBody(
            "/actuator/prometheus", "waybill_status_reachable{system=\"database\"} 0.0");
        assertThat(first.send("GET", "/actuator/health/liveness").statusCode()).isEqualTo(200);
        assertThat(first.send("GET", "/actuator/health/readiness").statusCode()).isEqualTo(503);

        postgres.restart();
        pipeline.pay("april", "ann");
        first.awaitUpAs("LEADER");
        try (RelayProgram second = new RelayProgram(List.of("relay"), fromEnvironment)) {
          first.awaitBody(
              "/actuator/prometheus", MonitoringTest.metricsInUse().toArray(String[]::new));
          refusesAnonymousCallers(first);
          second.awaitUpAs("STANDBY");
          assertThat(second.send("GET", "/actuator/health/readiness").statusCode()).isEqualTo(200);

          assertThat(temporary).isNotEmptyDirectory();
          first.process.stop();
          assertThat(first.process.awaitExit(Pipeline.PATIENCE))
              .as("ended by SIGTERM, not SIGKILL")
              .isEqualTo(143);
          assertThat(temporary).isEmptyDirectory();
          pipeline.pay("may", "bob");
          second.awaitUpAs("LEADER");
          pipeline.awaitCheckpoint();
          assertThat(pipeline.json("verify").json().at("/places/Kafka").toString())
              .isEqualTo("{\"ARRIVED\":2}");

          assertThat(second.process.output().lines())
              .isNotEmpty()
              .allMatch(line -> JsonMapper.shared().readTree(line).has("message"));
          assertThat(first.process.output() + second.process.output())
              .doesNotContain(postgres.password(), Pipeline.SALARY);
        }
      }
    }
  }

  @Test
  void refusesASettingThatWouldBreakAPromise() throws Exception {
    try (Pipeline pipeline = new Pipeline();
        RelayProgram relay =
            new RelayProgram(
                pipeline.arguments("relay", "--waybill.relay.kafka-properties.acks=1"), Map.of())) {
      assertThat(relay.process.awaitExit(Pipeline.PATIENCE)).isEqualTo(2);
      assertThat(relay.process.output())
          .contains("'acks'")
          .doesNotContain(SharedServers.postgres().password());
    }
  }

  private static void refusesAnonymousCallers(RelayProgram relay) throws Exception {
    String paths =
        "/ /samples /verify /trace /parked /parked/retry /parked/discard /replay /doctor /actions"
            + " /status.js /error /actuator /actuator/env /actuator/heapdump";
    for (String path : paths.split(" ", -1)) {
      assertThat(relay.send("GET", path).statusCode()).as("GET " + path).isEqualTo(401);
      assertThat(relay.send("POST", path).statusCode()).as("POST " + path).isIn(401, 403);
    }
    Matcher file = Pattern.compile("\\S+\\.password").matcher(relay.process.output());
    assertThat(file.find()).isTrue();
    String generated = Files.readString(Path.of(file.group()));
    assertThat(relay.process.output()).doesNotContain(generated);
    assertThat(relay.send("GET", "/", "operator", generated).statusCode()).isEqualTo(200);
    assertThat(relay.send("GET", "/", "admin", "").statusCode()).isEqualTo(401);
  }
}
