package dev.waybill.systemtests.pooling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.events.Event;
import dev.waybill.inbox.Handler;
import dev.waybill.inbox.InboxAutoConfiguration;
import dev.waybill.outbox.Outbox;
import dev.waybill.outbox.OutboxAutoConfiguration;
import dev.waybill.relay.autoconfigure.RelayAutoConfiguration;
import dev.waybill.servers.SharedServers;
import dev.waybill.spring.EventsAutoConfiguration;
import dev.waybill.spring.SchemaAutoConfiguration;
import dev.waybill.spring.TopicsAutoConfiguration;
import dev.waybill.store.Migrations;
import dev.waybill.store.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.JdbcTemplateAutoConfiguration;
import org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Both starters behind PgBouncer, with the relay on a direct connection. */
class TransactionPoolingTest {
  private static final String SESSION_STATE =
      """
      SELECT current_setting('search_path'), current_setting('idle_in_transaction_session_timeout'),
        current_setting('lock_timeout'), current_setting('statement_timeout'), current_user,
        (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid())
      """;

  private final String database = "pooled_" + UUID.randomUUID().toString().replace("-", "");
  @AutoClose private PgBouncer pooler;
  private String directUrl;
  private List<String> freshSessions;

  @Event(name = "Numbered", aggregate = "counter", key = "key")
  record Numbered(String key, int number) {}

  @Event(name = "Echoed", aggregate = "counter", key = "key")
  record Echoed(String key, int number) {}

  record Handlers(Outbox outbox, JdbcTemplate jdbc, AtomicBoolean failed) {
    @Handler(consumer = "echo")
    void on(Numbered event) {
      outbox.publish(new Echoed(event.key(), event.number()));
      if (event.number() == 50 && !failed.getAndSet(true)) {
        throw new IllegalStateException("Fails once, so that events are held and retried");
      }
    }

    @Handler(consumer = "ledger")
    void on(List<Echoed> batch) {
      batch.forEach(event -> jdbc.update("INSERT INTO ledger (number) VALUES (?)", event.number()));
    }
  }

  @BeforeEach
  void startPooler(@TempDir Path dir) throws IOException, SQLException {
    assumeTrue(Files.isExecutable(PgBouncer.PROGRAM), "PgBouncer is not installed");
    directUrl = SharedServers.postgres().createDatabase(database);
    pooler = new PgBouncer(SharedServers.postgres(), dir);
    freshSessions = stateOfEverySession();
  }

  @Test
  void migrationsLeaveEverySessionAsItWas() throws SQLException {
    var pooled = new DriverManagerDataSource(pooler.jdbcUrl(database));
    Stream.generate(() ->
            CompletableFuture.runAsync(
                () -> Migrations.migrate(pooled), Thread::startVirtualThread))
        .limit(2)
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(
            new JdbcTemplate(pooled)
                .queryForObject("SELECT count(*) FROM waybill.outbox", Long.class))
        .isZero();
    assertThat(stateOfEverySession()).isEqualTo(freshSessions);
  }

  @Test
  void eventsPassThroughBothStartersOnceAndInOrder() throws SQLException {
    var failed = new AtomicBoolean();
    application()
        .withBean(AtomicBoolean.class, () -> failed)
        .withBean(Handlers.class)
        .run(context -> {
          JdbcTemplate jdbc = context.getBean(JdbcTemplate.class);
          jdbc.execute("CREATE TABLE ledger (line serial, number integer)");
          Outbox outbox = context.getBean(Outbox.class);
          var transaction =
              new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
          List<Integer> numbers = IntStream.range(0, 100).boxed().toList();
          List<Numbered> events =
              numbers.stream().map(number -> new Numbered("key", number)).toList();
          events
              .subList(0, 20)
              .forEach(event -> transaction.executeWithoutResult(_ -> outbox.publish(event)));
          transaction.executeWithoutResult(_ -> outbox.publishAll(events.subList(20, 100)));
          await()
              .atMost(Duration.ofSeconds(60))
              .untilAsserted(() ->
                  assertThat(
                          jdbc.queryForList(
                              "SELECT number FROM ledger ORDER BY line", Integer.class))
                      .isEqualTo(numbers));
        });
    assertThat(failed).isTrue();
    assertThat(stateOfEverySession()).isEqualTo(freshSessions);
  }

  private ApplicationContextRunner application() {
    String kafka = SharedServers.kafka().bootstrapServers();
    return new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(
                DataSourceAutoConfiguration.class,
                DataSourceTransactionManagerAutoConfiguration.class,
                JdbcTemplateAutoConfiguration.class,
                KafkaAutoConfiguration.class,
                EventsAutoConfiguration.class,
                SchemaAutoConfiguration.class,
                TopicsAutoConfiguration.class,
                OutboxAutoConfiguration.class,
                InboxAutoConfiguration.class,
                RelayAutoConfiguration.class))
        .withPropertyValues(
            "spring.datasource.url=" + pooler.jdbcUrl(database),
            "spring.kafka.bootstrap-servers=" + kafka,
            "waybill.relay.database-url=" + directUrl,
            "waybill.relay.kafka=" + kafka,
            "waybill.topics.prefix=" + database + ".",
            "waybill.inbox.defaults.group-prefix=" + database + ".");
  }

  /** Holds a transaction open on each, which also makes the pooler open them all. */
  private List<String> stateOfEverySession() throws SQLException {
    List<Connection> held = new ArrayList<>();
    List<String> states = new ArrayList<>();
    for (int session = 0; session < PgBouncer.SESSIONS; session++) {
      Connection connection = DriverManager.getConnection(pooler.jdbcUrl(database));
      held.add(connection);
      connection.setAutoCommit(false);
      states.addAll(
          Sql.query(
              connection,
              "SELECT state::text FROM (" + SESSION_STATE + ") state",
              row -> row.getString(1)));
    }
    for (Connection connection : held) {
      connection.commit();
      connection.close();
    }
    return states;
  }
}
