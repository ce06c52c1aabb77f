package dev.waybill.store;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/**
 * Creates and upgrades the schema {@code waybill}, under a Flyway history table of its own.
 *
 * <p>All of it is one transaction on one connection. Left to itself Flyway takes two connections,
 * and changes their search path and role in one transaction and back in another. Behind a
 * transaction pooler that would leave the change on a session that the application gets next.
 */
public final class Migrations {
  private static final Set<String> ENDS_TRANSACTION = Set.of("commit", "setAutoCommit", "close");

  private Migrations() {}

  /**
   * Blocks until the schema is current. Any number of processes may call it at once. If it is
   * current already, the right to read {@code waybill.schema_history} is enough.
   */
  public static void migrate(DataSource dataSource) {
    try (Connection connection = dataSource.getConnection()) {
      boolean autoCommit = connection.getAutoCommit();
      connection.setAutoCommit(false);
      try {
        // A stricter level would hide what the previous holder of the lock did.
        Sql.execute(connection, "SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
        Sql.execute(connection, "SELECT pg_advisory_xact_lock(hashtext('waybill.schema_history'))");
        runFlyway(lending(connection));
        connection.commit();
      } finally {
        connection.rollback();
        connection.setAutoCommit(autoCommit);
      }
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot migrate the schema waybill: " + e.getMessage(), e);
    }
  }

  private static void runFlyway(DataSource dataSource) {
    Flyway.configure(Migrations.class.getClassLoader())
        .dataSource(dataSource)
        .schemas("waybill")
        .table("schema_history")
        .locations("classpath:dev/waybill/store/migration")
        .failOnMissingLocations(true)
        .load()
        .migrate();
  }

  /** A data source that hands out this one connection, and keeps its transaction open. */
  private static DataSource lending(Connection connection) {
    Connection lent =
        proxy(
            Connection.class,
            (_, method, arguments) -> {
              try {
                return ENDS_TRANSACTION.contains(method.getName())
                    ? null
                    : method.invoke(connection, arguments);
              } catch (InvocationTargetException e) {
                throw e.getTargetException();
              }
            });
    return proxy(
        DataSource.class,
        (_, method, arguments) ->
            method.getName().equals("getConnection") ? lent : method.invoke(connection, arguments));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Migrations.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
