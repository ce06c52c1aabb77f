package dev.waybill.relay.postgres;

import dev.waybill.relay.Database;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes sent events once their retention is over. It goes by what a checkpoint has vouched for,
 * which stays true, so it needs no fencing.
 */
public final class CleanUp implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CleanUp.class);

  private final Database database;
  private final Duration retention;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> Daemons.create("clean-up", work));
  private volatile @Nullable Connection connection;

  private CleanUp(Database database, Duration retention) {
    this.database = database;
    this.retention = retention;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A pass catches its own failures.
  public static CleanUp start(Database database, Duration retention) {
    CleanUp cleanUp = new CleanUp(database, retention);
    cleanUp.timer.scheduleWithFixedDelay(cleanUp::pass, 1, 1, TimeUnit.SECONDS);
    return cleanUp;
  }

  private void pass() {
    try {
      Connection on = connected();
      deleteSent(on, "waybill.outbox", retention);
      deleteSent(on, "waybill.outbox_removed", Duration.ZERO);
      Sql.execute(
          on,
          "DELETE FROM waybill.checkpoint WHERE at < now() - ?::bigint * interval '1 ms' - interval"
              + " '1 min'",
          retention.toMillis());
    } catch (SQLException e) {
      if (!timer.isShutdown()) {
        LOG.warn("Clean-up failed, and will try again: {}", e.getMessage());
      }
      disconnect();
    }
    if (timer.isShutdown()) {
      disconnect();
    }
  }

  private Connection connected() throws SQLException {
    Connection open = connection;
    if (open == null) {
      open = database.connect();
      connection = open;

      Sql.execute(
          open, "SET waybill.cleaning_up = on; SET synchronous_commit = off; SET jit = off");
    }
    return open;
  }

  private static void deleteSent(Connection connection, String table, Duration age)
      throws SQLException {
    // Returns where to go on from, or nothing once a chunk has nothing to delete.
    String sql =
        """
        WITH gone AS (
          DELETE FROM %1$s o
          WHERE seq > ? AND seq <= (SELECT max(seq) FROM (SELECT seq FROM %1$s WHERE seq > ? ORDER BY seq LIMIT 5000) chunk)
            AND created_at <= now() - ?::bigint * interval '1 ms'
            AND EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid)
          RETURNING seq)
        SELECT max(seq) FROM gone
        """
            .formatted(table);
    long after = 0;
    do {
      after =
          Sql.query(connection, sql, row -> row.getLong(1), after, after, age.toMillis())
              .getFirst();
    } while (after > 0);
  }

  private void disconnect() {
    Session.abort(connection);
    connection = null;
  }

  @Override
  public void close() {
    timer.shutdownNow();
    disconnect();
  }
}
