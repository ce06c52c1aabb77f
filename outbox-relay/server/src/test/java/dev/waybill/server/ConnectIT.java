package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.events.HeaderNames;
import dev.waybill.events.Topics;
import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import dev.waybill.servers.PostgresServer;
import dev.waybill.servers.SharedServers;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stock Kafka Connect worker takes over from the relay, given the files in connect-config. */
@Tag("slow")
class ConnectIT {
  private static final Path CONFIG =
      Path.of(System.getProperty("waybill.checkout"), "connect-config");
  private final int port = Ports.free();

  @Test
  void feedsTheSameInboxWithTheSameTopicsKeysAndValues(@TempDir Path dir) throws Exception {
    try (Pipeline pipeline = new Pipeline()) {
      String setup = Files.readString(CONFIG.resolve("files/setup.sql"));
      pipeline.payMany("relay", 20);
      assertThatThrownBy(() -> pipeline.sql(setup)).hasMessageContaining("only the relay can send");
      pipeline.startRelay().startBilling().settle();
      assertThatThrownBy(() -> pipeline.sql(setup)).hasMessageContaining("Stop the relay");
      pipeline.stopRelay();
      pipeline.until(answer -> answer.exitCode() == 0, "retire");
      pipeline.pay("connect", "before the set-up");
      pipeline.sql(setup);
      String insert =
          "INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, %s) VALUES"
              + " (gen_random_uuid(), 'a', 'k', 'Paid', %s)";
      assertThatThrownBy(() -> pipeline.sql(insert.formatted("bundle", "1")))
          .hasMessageContaining("plain_rows_only");
      assertThatThrownBy(() -> pipeline.sql(insert.formatted("payload_binary", "'x'")))
          .hasMessageContaining("text_payloads_only");

      try (JavaProcess worker = startWorker(pipeline, dir)) {
        String connector =
            Files.readString(CONFIG.resolve("files/connector.json"))
                .replace(Topics.DEFAULT_PREFIX, pipeline.prefix);
        worker.await("the connector to be accepted", () -> create(connector));
        pipeline.until(answer -> answer.exitCode() == 0, "verify", "--correlation-id", "connect");
        pipeline.payMany("connect", 20);
        Answer all = pipeline.until(answer -> answer.exitCode() == 0, "verify");
        assertThat(all.json().at("/places/billing/ARRIVED").asInt()).isEqualTo(41);

        var records = pipeline.read(pipeline.topic, 41);
        assertThat(sentBy("connect", records)).hasSize(21).containsAll(sentBy("relay", records));
        assertThat(records)
            .allSatisfy(record -> {
              assertThat(header(record, HeaderNames.TYPE)).isEqualTo("Paid");
              assertThat(header(record, HeaderNames.SEQUENCE))
                  .matches("\\d{13}\\.\\d{15}\\.\\d{3}");
            });

        pipeline.sql("CREATE TABLE other AS SELECT pg_current_wal_lsn() AS lsn");
        await()
            .alias("an idle outbox to let go of WAL")
            .atMost(Pipeline.PATIENCE)
            .until(() ->
                pipeline
                    .value(
                        "SELECT confirmed_flush_lsn > lsn FROM other, pg_replication_slots"
                            + " WHERE slot_name = 'waybill_connect'")
                    .equals("t"));
      }

      pipeline.sql(Files.readString(CONFIG.resolve("files/teardown.sql")));
      pipeline.payMany("relay again", 20);
      assertThat(pipeline.value("SELECT count(bundle) FROM waybill.outbox")).isEqualTo("2");
      pipeline.startRelay().settle("--correlation-id", "relay again");
      assertThat(pipeline.json("verify").json().at("/duplicated").asInt())
          .as("what Connect sent is sent again")
          .isEqualTo(21);
    }
  }

  private JavaProcess startWorker(Pipeline pipeline, Path dir) throws IOException {
    String settings =
        Files.readString(CONFIG.resolve("files/worker.properties")).replace(":8083", ":" + port);
    Path file = Files.writeString(dir.resolve("worker.properties"), settings);
    PostgresServer postgres = SharedServers.postgres();
    return JavaProcess.mainClass(
            "org.apache.kafka.connect.cli.ConnectDistributed", CONFIG + "/worker/target/lib/*")
        .quickStart()
        .args(file.toString())
        .env("WAYBILL_KAFKA", pipeline.kafka)
        .env("WAYBILL_DATABASE_HOST", Ports.LOOPBACK)
        .env("WAYBILL_DATABASE_PORT", Integer.toString(postgres.port()))
        .env(
            "WAYBILL_DATABASE_NAME",
            URI.create(pipeline.url.substring("jdbc:".length())).getPath().substring(1))
        .env("WAYBILL_DATABASE_USER", postgres.user())
        .env("WAYBILL_DATABASE_PASSWORD", postgres.password())
        .start(RelayProgram.MODULE.resolve("target/connect.log"));
  }

  private boolean create(String connector) {
    var request =
        HttpRequest.newBuilder(URI.create("http://" + Ports.LOOPBACK + ":" + port + "/connectors"))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(connector));
    try {
      var response =
          HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
      assertThat(response.statusCode()).as(response.body()).isNotEqualTo(400);
      return response.statusCode() == 201;
    } catch (ConnectException notListeningYet) {
      return false;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> sentBy(String run, List<ConsumerRecord<String, String>> records) {
    return records.stream()
        .filter(record -> header(record, HeaderNames.CORRELATION_ID).equals(run))
        .map(record -> record.partition() + " " + record.key() + " " + record.value())
        .toList();
  }

  private static String header(ConsumerRecord<?, ?> record, String name) {
    return new String(record.headers().lastHeader(name).value(), UTF_8);
  }
}
