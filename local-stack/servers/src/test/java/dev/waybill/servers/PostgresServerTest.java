package dev.waybill.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresServerTest {
  // JUnit makes this owner-only, which is the hard case when the tests run as root.
  @TempDir Path dir;

  @Test
  void offersLogicalDecodingInUtf8() throws SQLException {
    String url = SharedServers.newDatabaseUrl();

    assertThat(query(url, "SHOW server_encoding")).isEqualTo("UTF8");
    assertThat(
            query(
                url,
                "SELECT slot_name FROM pg_create_logical_replication_slot('s', 'pgoutput', true)"))
        .isEqualTo("s");
  }

  @Test
  void refusesAWrongPassword() {
    assertThatThrownBy(() -> query(SharedServers.newDatabaseUrl() + "0", "SELECT 1"))
        .hasMessageContaining("password authentication failed");
  }

  @Test
  void keepsRowsOutOfItsLog() {
    String sql = "CREATE TABLE t (pay text CHECK (pay = '')); INSERT INTO t VALUES ('1234.56')";

    assertThatThrownBy(() -> query(SharedServers.newDatabaseUrl(), sql))
        .hasMessageContaining("1234.56");
    assertThat(SharedServers.postgres().process().output())
        .contains("t_pay_check")
        .doesNotContain("1234.56");
  }

  @Test
  void keepsItsDataAndAddressThroughACrashAndANewStart() throws SQLException {
    Path awkward = dir.resolve("it's a $dir");
    String url;
    try (var postgres = PostgresServer.start(awkward)) {
      url = postgres.createDatabase("app");
      query(url, "CREATE TABLE t AS SELECT 'kept' AS v");
      postgres.crash();
      postgres.restart();
      assertThat(postgres.process().output()).contains("automatic recovery");
    }
    try (var postgres = PostgresServer.start(awkward)) {
      assertThat(postgres.createDatabase("app")).isEqualTo(url);
      assertThat(query(url, "TABLE t")).isEqualTo("kept");
      postgres.stop();
      postgres.copyTo(dir.resolve("copy"));
    }
    try (var copy = PostgresServer.start(dir.resolve("copy"))) {
      assertThat(query(copy.jdbcUrl("app"), "TABLE t")).isEqualTo("kept");
    }
    assertThatThrownBy(() -> PostgresServer.start(awkward, Map.of("no_such_setting", "1")))
        .hasMessageContaining("unrecognized configuration parameter \"no_such_setting\"");
  }

  @Test
  void aStandbyFollowsAndCanBePromoted() throws SQLException {
    PostgresServer primary = SharedServers.postgres();
    String url = primary.createDatabase("followed");
    try (var standby = primary.startStandby(dir, Map.of())) {
      String standbyUrl = standby.jdbcUrl("followed");
      query(url, "CREATE TABLE t AS SELECT 'streamed' AS v");
      await().ignoreExceptions().until(() -> query(standbyUrl, "TABLE t").equals("streamed"));

      standby.promote();

      assertThat(query(standbyUrl, "UPDATE t SET v = 'new' RETURNING v")).isEqualTo("new");
    }
  }

  private static String query(String url, String sql) throws SQLException {
    try (var connection = DriverManager.getConnection(url);
        var statement = connection.createStatement()) {
      boolean hasRow = statement.execute(sql) && statement.getResultSet().next();
      return hasRow ? statement.getResultSet().getString(1) : "";
    }
  }
}
