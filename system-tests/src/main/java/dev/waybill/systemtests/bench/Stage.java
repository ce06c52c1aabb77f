package dev.waybill.systemtests.bench;

import dev.waybill.servers.PostgresServer;
import dev.waybill.systemtests.harness.Closer;
import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.Wait;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/** An empty database and topic for one run of one trial, which leaves nothing for the next. */
final class Stage extends Closer {
  private final Servers servers;
  private final Options options;
  private final String name;
  private final Database database;
  private final Admin admin;
  private final Route route;

  /** Where clients find the servers, which may be a proxy. */
  record Route(String kafka, int postgresPort) {}

  Stage(Servers servers, Options options, String name) {
    this(
        servers,
        options,
        name,
        new Route(servers.kafka.bootstrapServers(), servers.postgres.port()));
  }

  Stage(Servers servers, Options options, String name, Route route) {
    this.route = route;
    this.servers = servers;
    this.options = options;
    this.name = name;
    admin = own(Admin.create(Map.of("bootstrap.servers", kafka())));
    own(this::dropDatabase);
    String url = servers.postgres.createDatabase(name);
    database = own(new Database(url.replaceFirst(":\\d+/", ":" + route.postgresPort() + "/")));
    createTopic(Payslip.TYPE);
  }

  /** Also that of its database, and fit for a slot or a group. */
  String name() {
    return name;
  }

  Options options() {
    return options;
  }

  Path dir() {
    return Servers.DIR.resolve(name);
  }

  PostgresServer postgres() {
    return servers.postgres;
  }

  Database database() {
    return database;
  }

  String kafka() {
    return route.kafka();
  }

  String topicPrefix() {
    return name.replace('_', '-') + ".";
  }

  String topic() {
    return topicPrefix() + Payslip.TYPE;
  }

  /**
   * The broker stamps its records, so that no reader has to compete with a contender to time it.
   */
  String createTopic(String type) {
    var topic =
        new NewTopic(topicPrefix() + type, 6, (short) 1)
            .configs(Map.of("message.timestamp.type", "LogAppendTime"));
    Failable.run(() -> admin.createTopics(List.of(topic)).all().get());
    own(() -> admin.deleteTopics(List.of(topic.name())).all().get());
    return topic.name();
  }

  /** Does now what PostgreSQL would otherwise do in the background, in someone's time. */
  void settle() {
    database.execute("VACUUM ANALYZE");
    database.execute("CHECKPOINT");
  }

  /** Throws unless the query gives that number of events. */
  void expect(long events, String count) {
    long found = database.number(count);
    if (found != events) {
      throw new AssertionError(
          "%s has %d events, not %d: %s".formatted(name, found, events, count));
    }
  }

  private void dropDatabase() {
    try (var server = new Database(servers.postgres.jdbcUrl("postgres"))) {
      Wait.until(
          "the slot to be let go",
          () -> !server.finds("SELECT FROM pg_replication_slots WHERE active"));
      server.execute("DROP DATABASE " + name + " WITH (FORCE)");
    }
  }
}
