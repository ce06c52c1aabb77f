package dev.waybill.relay.postgres;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A connection for work that may outlast the lease. It has no timeouts: the session watches it. */
record SideConnection(Session session, Connection connection, int pid) {

  static SideConnection open(Session session) {
    return session.call(_ -> {
      Connection side = session.database().connect();
      try {
        Sql.execute(side, "SET statement_timeout = 0; SET lock_timeout = 0");
        int pid = Sql.query(side, "SELECT pg_backend_pid()", row -> row.getInt(1)).getFirst();
        side.setNetworkTimeout(Runnable::run, 0);
        return new SideConnection(session, side, pid);
      } catch (SQLException e) {
        Session.abort(side);
        throw e;
      }
    });
  }

  /** Does the work on a side connection, and renews the lease meanwhile. */
  static <T> T call(Session session, Session.Work<T> work) {
    SideConnection side = open(session);
    FutureTask<T> task = new FutureTask<>(() -> work.on(side.connection));
    Daemons.start("repair", task);
    try {
      return session.call(_ -> side.await(task));
    } finally {
      Session.abort(side.connection);
    }
  }

  /** Whether the server has had nothing to do for this connection, for some seconds. */
  boolean isStalled() {
    String working =
        """
        SELECT FROM pg_stat_activity WHERE pid = ? AND (state = 'disabled'
          OR state_change > now() - interval '5 s' OR (state = 'active' AND wait_event_type IS DISTINCT FROM 'Client'))
        """;
    return session.query(working, _ -> true, pid).isEmpty();
  }

  private <T> T await(FutureTask<T> task) throws SQLException, InterruptedException {
    while (true) {
      try {
        return task.get(500, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillWorking) {
        if (isStalled() && !task.isDone()) {
          throw new SQLException("The connection that makes the slot is silent", stillWorking);
        }
      } catch (ExecutionException e) {
        throw new SQLException(e.getCause());
      }
    }
  }
}
