package dev.waybill.relay.postgres;

import dev.waybill.relay.Database;
import dev.waybill.relay.Installation;
import dev.waybill.store.Migrations;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * The connection that holds the leader's lock. The server ends it when it is silent for a lease, so
 * a frozen, cut-off or stuck leader loses the lock, and with it the means to write.
 */
public final class Session implements AutoCloseable {
  private final Database database;
  private final Connection connection;
  private final Installation installation;
  private final Duration lease;

  /** Null during a call, whose delay would be the database's. */
  private volatile @Nullable Long idleSinceNanos;

  interface Work<T> {
    T on(Connection connection) throws SQLException, InterruptedException;
  }

  private Session(Database database, Connection connection, Duration lease) throws SQLException {
    this.database = database;
    this.connection = connection;
    this.lease = lease;
    connection.setNetworkTimeout(Runnable::run, (int) lease.toMillis());
    Sql.execute(
        connection,
        """
        SELECT set_config(name, ?, false)
        FROM unnest(ARRAY['idle_session_timeout', 'idle_in_transaction_session_timeout',
                          'tcp_user_timeout', 'statement_timeout']) AS name
        """,
        Long.toString(lease.toMillis()));
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    this.installation = Installation.of(connection);
    if (Sql.query(connection, "SHOW server_encoding", row -> row.getString(1))
        .contains("SQL_ASCII")) {
      throw new SQLException(
          "The database's encoding is SQL_ASCII, which accepts text that the relay could not read."
              + " Use a UTF8 database.");
    }
    String walLevel = Sql.query(connection, "SHOW wal_level", row -> row.getString(1)).getFirst();
    if (!walLevel.equals("logical")) {
      throw new SQLException(
          "wal_level is %s, and the relay needs logical. Run ALTER SYSTEM SET wal_level = logical, and restart PostgreSQL."
              .formatted(walLevel));
    }
  }

  /** Connects to whichever of the URL's hosts is the primary, and brings its schema up to date. */
  public static Session open(Database anyHost, Duration lease) {
    IllegalStateException failure = null;
    for (Database host : anyHost.hosts()) {
      Connection connection = null;
      try {
        connection = host.connect();
        Migrations.migrate(host.dataSource());
        return new Session(host, connection, lease);
      } catch (SQLException | RuntimeException e) {
        abort(connection);
        failure = new IllegalStateException("PostgreSQL at " + host, e);
      }
    }
    throw failure == null ? new IllegalStateException("The URL has no host") : failure;
  }

  /** The one host that this session is on. */
  public Database database() {
    return database;
  }

  public Installation installation() {
    return installation;
  }

  public boolean tryLock() {
    return query(
            "SELECT pg_try_advisory_lock(?)", row -> row.getBoolean(1), Installation.LEADER_LOCK)
        .getFirst();
  }

  /** Renews the lease. */
  public void ping() {
    execute("SELECT");
  }

  <T> List<T> query(String sql, Sql.RowReader<T> reader, @Nullable Object... parameters) {
    return call(on -> Sql.query(on, sql, reader, parameters));
  }

  void execute(String sql, @Nullable Object... parameters) {
    call(on -> Sql.execute(on, sql, parameters));
  }

  <T> T call(Work<T> work) {
    boolean expired = hasExpired();
    idleSinceNanos = null;
    try {
      T result = work.on(connection);
      idleSinceNanos = System.nanoTime();
      return result;
    } catch (SQLException | InterruptedException e) {
      throw failure(e, expired);
    }
  }

  /** The server's clock for it starts a little sooner. */
  private boolean hasExpired() {
    Long since = idleSinceNanos;
    return since != null && System.nanoTime() - since > lease.toNanos() * 9 / 10;
  }

  private IllegalStateException failure(Exception cause, boolean expired) {
    return new IllegalStateException(
        expired
            ? "The lease ran out while this relay was frozen or waiting for Kafka"
            : "PostgreSQL at " + database,
        cause);
  }

  /** A failure leaves the transaction open; it ends the term, and so the session. */
  <T> T inTransaction(Work<T> work) {
    return call(on -> {
      on.setAutoCommit(false);
      T result = work.on(on);
      on.setAutoCommit(true);
      return result;
    });
  }

  /**
   * For a write that Kafka's next step depends on. It survives a crash even where commits are
   * asynchronous.
   */
  <T> T durably(Work<T> work) {
    return inTransaction(on -> {
      Sql.execute(
          on,
          "SELECT set_config('synchronous_commit', 'local', true) WHERE"
              + " current_setting('synchronous_commit') = 'off'");
      return work.on(on);
    });
  }

  /** For a write that a failover may lose, which need not wait for a synchronous standby. */
  <T> T locally(Work<T> work) {
    return inTransaction(on -> {
      Sql.execute(on, "SET LOCAL synchronous_commit = local");
      return work.on(on);
    });
  }

  /** For a rare write that may outlast the lease. The server holds the lock while it works. */
  <T> T patiently(Work<T> work) {
    return inTransaction(on -> {
      int usual = on.getNetworkTimeout();
      on.setNetworkTimeout(Runnable::run, (int) Duration.ofMinutes(30).toMillis());
      Sql.execute(on, "SET LOCAL statement_timeout = '30min'");
      T result = work.on(on);
      on.setNetworkTimeout(Runnable::run, usual);
      return result;
    });
  }

  /** Reports the session's end even while the leader is blocked. It does not renew the lease. */
  void onEnd(Consumer<Exception> action) {
    Daemons.start(
        "session",
        () -> {
          try {
            while (true) {
              // Sends nothing, and throws once the server has said goodbye.
              connection.unwrap(PGConnection.class).getNotifications();
              TimeUnit.MILLISECONDS.sleep(500);
            }
          } catch (SQLException | InterruptedException e) {
            action.accept(failure(e, hasExpired()));
          }
        });
  }

  /** Closes the socket at once, even while another thread is blocked on it. */
  static void abort(@Nullable Connection connection) {
    try {
      if (connection != null) {
        connection.abort(Runnable::run);
      }
    } catch (SQLException e) {
      throw new IllegalStateException("Could not close a connection", e);
    }
  }

  @Override
  public void close() {
    abort(connection);
  }
}
