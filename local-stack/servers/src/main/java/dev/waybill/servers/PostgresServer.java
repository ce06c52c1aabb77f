package dev.waybill.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/**
 * A PostgreSQL server with logical replication and a generated password. It keeps its files in
 * {@code dir/postgres} and logs to {@code dir/postgres.log}. The system property {@code
 * waybill.postgres.bin} names the bin directory of another installation to run instead.
 */
public final class PostgresServer implements AutoCloseable {
  private static final String DUPLICATE_DATABASE = "42P04";
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "listen_addresses", Ports.LOOPBACK,
          "unix_socket_directories", "",
          "wal_level", "logical",
          "max_connections", "300",
          "max_replication_slots", "100",
          "max_wal_senders", "100",
          "max_wal_size", "4GB",
          "timezone", "UTC",
          // Statements and error details quote rows, and so payloads.
          "log_error_verbosity", "terse",
          "log_min_error_statement", "panic");

  private final PostgresHome home;
  private final Map<String, String> settings = new HashMap<>(DEFAULTS);
  private final String password;
  private final int port;
  private ChildProcess process;

  private PostgresServer(Path dir, Map<String, String> extraSettings)
      throws IOException, InterruptedException {
    home = new PostgresHome(dir);
    password = PrivateFiles.password(home.passwordFile());
    home.initializeOnce();
    home.awaitPredecessor();
    port = Ports.remembered(home.portFile());
    settings.putAll(extraSettings);
    settings.put("port", Integer.toString(port));
    process = launch();
  }

  /** Blocks until the server is ready. A directory used before keeps its data and its port. */
  public static PostgresServer start(Path dir) {
    return start(dir, Map.of());
  }

  /** As {@link #start(Path)}, with further lines for postgresql.conf. */
  public static PostgresServer start(Path dir, Map<String, String> settings) {
    return Unchecked.get(() -> new PostgresServer(dir, settings));
  }

  /** Creates the database unless it exists, and returns its {@link #jdbcUrl}. */
  public String createDatabase(String name) {
    if (!name.matches("\\w{1,63}")) {
      throw new IllegalArgumentException(
          "Expected a database name of 1 to 63 letters, digits and underscores, found " + name);
    }
    try {
      execute("CREATE DATABASE \"" + name + "\"");
    } catch (SQLException e) {
      if (!DUPLICATE_DATABASE.equals(e.getSQLState())) {
        throw new IllegalStateException("Could not create database " + name, e);
      }
    }
    return jdbcUrl(name);
  }

  /** A URL that holds the superuser's name and password. */
  public String jdbcUrl(String database) {
    return "jdbc:postgresql://%s:%d/%s?user=%s&password=%s"
        .formatted(Ports.LOOPBACK, port, database, user(), password);
  }

  public int port() {
    return port;
  }

  public String user() {
    return PostgresHome.USER;
  }

  public String password() {
    return password;
  }

  public ChildProcess process() {
    return process;
  }

  /** A fast, clean shutdown. */
  public void stop() {
    process.stop();
  }

  /** An immediate shutdown with no checkpoint: the next start goes through crash recovery. */
  public void crash() {
    process.kill();
  }

  /** Starts again on the same port, after a clean stop if the server is running. */
  public void restart() {
    stop();
    process = Unchecked.get(this::launch);
  }

  /**
   * Copies the data and password to a new directory, for {@link #start}. The copy of a stopped
   * server has its replication slots; that of a running one is a base backup, and has none.
   */
  public void copyTo(Path dir) {
    Unchecked.run(() -> {
      var copy = new PostgresHome(dir);
      Files.copy(home.passwordFile(), copy.passwordFile(), StandardCopyOption.COPY_ATTRIBUTES);
      if (process.isAlive()) {
        try (Connection connection = connect()) {
          PostgresBackup.ofRunning(connection, home.data(), copy.data());
        }
      } else {
        PostgresBackup.ofStopped(home.data(), copy.data());
      }
    });
  }

  /** Starts a streaming hot standby of this server in a new directory, with its settings. */
  public PostgresServer startStandby(Path dir, Map<String, String> extraSettings) {
    copyTo(dir);
    Unchecked.run(() -> Files.createFile(new PostgresHome(dir).data().resolve("standby.signal")));
    var standbySettings = new HashMap<>(settings);
    standbySettings.put(
        "primary_conninfo",
        "host=%s port=%d user=%s password=%s dbname=postgres application_name=standby"
            .formatted(Ports.LOOPBACK, port, user(), password));
    standbySettings.putAll(extraSettings);
    return start(dir, standbySettings);
  }

  /** Makes this standby a primary, and waits until it takes writes. */
  public void promote() {
    Unchecked.run(() -> execute("DO $$ BEGIN ASSERT pg_promote(), 'not promoted in time'; END $$"));
  }

  @Override
  public void close() {
    stop();
  }

  private ChildProcess launch() throws IOException {
    ChildProcess server = home.startServer(settings);
    try {
      server.await("PostgreSQL to accept connections", home::isReady);
      return server;
    } catch (RuntimeException e) {
      server.kill();
      throw e;
    }
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection(jdbcUrl("postgres"));
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        var statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
