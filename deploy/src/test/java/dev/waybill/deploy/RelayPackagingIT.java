package dev.waybill.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.SharedServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RelayPackagingIT {
  @TempDir Path dir;

  @Test
  void theKubernetesExampleStartsARelayThatAnswersItsProbes() throws Exception {
    String manifest = Files.readString(Image.CHECKOUT.resolve("deploy/kubernetes/relay.yaml"));
    JsonNode pod =
        new JsonMapper()
            .valueToTree(new Yaml().loadAll(manifest).iterator().next())
            .at("/spec/template");
    JsonNode container = pod.at("/spec/containers/0");
    Path secrets = Files.createDirectory(dir.resolve("secrets"));
    Files.writeString(
        secrets.resolve("waybill.relay.database-url"), SharedServers.newDatabaseUrl() + "\n");
    Files.writeString(secrets.resolve("waybill.console.password"), UUID.randomUUID() + "\n");
    var environment = new HashMap<String, String>();
    for (JsonNode variable : container.path("env")) {
      environment.put(
          variable.path("name").asString(),
          variable
              .path("value")
              .asString()
              .replace("kafka:9092", SharedServers.kafka().bootstrapServers())
              .replace(container.at("/volumeMounts/0/mountPath").asString(), secrets.toString()));
    }

    try (Container relay = Image.of("relay").run(environment, dir.resolve("relay.log"))) {
      for (String probe : List.of("startupProbe", "livenessProbe", "readinessProbe")) {
        relay.awaitOk(container.path(probe).at("/httpGet/path").asString());
      }
      relay.awaitOk(pod.at("/metadata/annotations").path("prometheus.io/path").asString());
      assertThat(relay.process().output())
          .contains("\"@timestamp\"")
          .doesNotContain(SharedServers.postgres().password());
    }
  }

  @Test
  void theArchiveRunsOutsideTheCheckout() throws Exception {
    run("tar", "-xzf", System.getProperty("waybill.archive"), "--strip-components=1");
    Path link = Files.createSymbolicLink(dir.resolve("linked"), dir.resolve("bin/waybill"));

    String database = SharedServers.newDatabaseUrl();

    run(
        link.toString(),
        "migrate",
        "--database-url",
        database,
        "--kafka",
        SharedServers.kafka().bootstrapServers());

    try (var connection = DriverManager.getConnection(database)) {
      assertThat(connection.getMetaData().getTables(null, "waybill", "outbox", null).next())
          .isTrue();
    }
    for (String extras : List.of("monitoring", "kafka-connect", "kubernetes", "docs")) {
      assertThat(dir.resolve(extras)).isNotEmptyDirectory();
    }
  }

  private void run(String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(dir.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
