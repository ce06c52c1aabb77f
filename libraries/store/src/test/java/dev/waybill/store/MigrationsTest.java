package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.servers.SharedServers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class MigrationsTest {
  private final String url = SharedServers.newDatabaseUrl();
  private final PGSimpleDataSource database = connectTo(url);

  @Test
  void manyProcessesMayMigrateAtOnceAtAnyIsolationLevel() throws SQLException {
    database.setOptions("-c default_transaction_isolation=serializable");
    Stream.generate(() ->
            CompletableFuture.runAsync(
                () -> Migrations.migrate(database), Thread::startVirtualThread))
        .limit(4)
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(query("SELECT version FROM waybill.schema_history"))
        .contains("1")
        .doesNotHaveDuplicates();
    assertThat(query("SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace"))
        .isEmpty();
  }

  @Test
  void aFailureLeavesNothingBehind() throws SQLException {
    execute(
        """
        CREATE FUNCTION refuse() RETURNS event_trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF to_regclass('waybill.processed_event') IS NOT NULL THEN RAISE 'refused late'; END IF;
        END $$
        """,
        "CREATE EVENT TRIGGER refuse ON ddl_command_end EXECUTE FUNCTION refuse()");
    assertThatThrownBy(() -> Migrations.migrate(database)).hasMessageContaining("refused late");
    assertThat(query("SELECT nspname FROM pg_namespace WHERE nspname = 'waybill'")).isEmpty();
  }

  @Test
  void aRoleThatOnlyPublishesCanStartOnACurrentSchema() throws SQLException {
    Migrations.migrate(database);
    execute(
        "CREATE ROLE publisher LOGIN PASSWORD 'test'",
        "GRANT USAGE ON SCHEMA waybill TO publisher",
        "GRANT SELECT ON waybill.schema_history TO publisher",
        "GRANT INSERT ON waybill.outbox TO publisher");
    PGSimpleDataSource limited = connectTo(url);
    limited.setUser("publisher");
    limited.setPassword("test");
    Migrations.migrate(limited);
    try (Connection connection = limited.getConnection()) {
      assertThat(Sql.query(connection, "SELECT current_user", row -> row.getString(1)))
          .containsExactly("publisher");
      OutboxTable.append(
          connection,
          List.of(
              new OutboxEvent(UUID.randomUUID(), "order", "1", "Placed", null, true, Map.of())));
    }
    assertThat(query("SELECT type FROM waybill.outbox")).containsExactly("Placed");
  }

  private void execute(String... statements) throws SQLException {
    try (Connection connection = database.getConnection()) {
      for (String statement : statements) {
        Sql.execute(connection, statement);
      }
    }
  }

  private List<String> query(String sql) throws SQLException {
    try (Connection connection = database.getConnection()) {
      return Sql.query(connection, sql, row -> row.getString(1));
    }
  }

  private static PGSimpleDataSource connectTo(String url) {
    var dataSource = new PGSimpleDataSource();
    dataSource.setURL(url);
    return dataSource;
  }
}
