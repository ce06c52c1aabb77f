package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.server.access.Systems;
import dev.waybill.servers.PostgresServer;
import dev.waybill.servers.SharedServers;
import dev.waybill.store.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DoctorIT {
  @Test
  void findsWhatWouldStopTheRelay(@TempDir Path dir) throws Exception {
    Map<String, String> unfit =
        Map.of(
            "wal_level",
            "replica",
            "max_slot_wal_keep_size",
            "-1",
            "max_replication_slots",
            "1",
            "synchronous_standby_names",
            "*",
            "synchronous_commit",
            "local",
            "fsync",
            "off");
    try (PostgresServer postgres = PostgresServer.start(dir, unfit);
        Connection owner = DriverManager.getConnection(postgres.createDatabase("admin"))) {
      Sql.execute(
          owner,
          "CREATE DATABASE app TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE_PROVIDER libc LOCALE"
              + " 'C'");
      Sql.execute(owner, "CREATE ROLE weak LOGIN PASSWORD 'for-this-test'");
      Sql.execute(owner, "SELECT pg_create_physical_replication_slot('standby')");

      Answer answer =
          doctor(
              "jdbc:postgresql://127.0.0.1:"
                  + postgres.port()
                  + "/app?user=weak&password=for-this-test");

      assertThat(findings(answer))
          .filteredOn(name -> !name.equals("failover"))
          .containsExactlyInAnyOrder(
              "wal_level",
              "slot retention",
              "free slot",
              "replication",
              "schema",
              "encoding",
              "synchronous standbys");
      boolean hasRemedy = owner.getMetaData().getDatabaseMajorVersion() >= 17;
      assertThat(answer.list("checks", "level", "name"))
          .contains(hasRemedy ? "FINDING failover" : "ADVICE failover");
      assertThat(answer.out())
          .contains("ALTER SYSTEM SET wal_level = logical")
          .doesNotContain("for-this-test");
      assertThat(answer.exitCode()).isOne();
    }
  }

  @Test
  void passesAFitDatabaseAndSaysWhatItCouldNotCheck() throws Exception {
    String url = SharedServers.newDatabaseUrl();
    try (Connection owner = DriverManager.getConnection(url)) {
      Sql.execute(owner, "ALTER SYSTEM SET max_slot_wal_keep_size = '10GB'");
      Sql.execute(owner, "SELECT pg_reload_conf()");
    }
    await().untilAsserted(() -> assertThat(findings(doctor(url))).isEmpty());
    assertThat(doctor(url).exitCode()).isZero();
    try (Connection owner = DriverManager.getConnection(url)) {
      assertThat(Systems.isInstalled(owner)).as("it changes nothing").isFalse();
    }

    Answer unreached = doctor(SharedServers.postgres().jdbcUrl("absent"));
    assertThat(unreached.list("checks", "level", "name"))
        .contains("UNCHECKED PostgreSQL", "OK transaction.version");
    assertThat(unreached.exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(id, payload)", "WHERE (type = 'Paid')", "WITH (publish = 'update')"})
  void findsAPublicationThatLeavesSomethingOutAndItsScriptMendsIt(String narrowing)
      throws Exception {
    try (Pipeline pipeline = new Pipeline()) {
      pipeline.sql("CREATE PUBLICATION waybill FOR TABLE waybill.outbox " + narrowing);
      assertThat(findings(doctor(pipeline.url))).contains("publication");

      pipeline.sql(pipeline.run("doctor", "--sql").out());
      assertThat(doctor(pipeline.url).list("checks", "level", "name", "found"))
          .contains("OK publication present", "OK add.partitions.to.txn.retry.backoff.ms 1");
    }
  }

  private static Answer doctor(String url) {
    return Answer.of(
        List.of(
            "doctor",
            "--json",
            "--database-url",
            url,
            "--kafka",
            SharedServers.kafka().bootstrapServers()));
  }

  private static List<String> findings(Answer answer) {
    return answer.list("checks", "level", "name").stream()
        .filter(c -> c.startsWith("FINDING "))
        .map(c -> c.substring(8))
        .toList();
  }
}
