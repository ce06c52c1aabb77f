package dev.waybill.systemtests.harness;

import dev.waybill.store.Migrations;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Runs statements on one session, which is opened again after its server has gone away. */
public final class Database implements AutoCloseable {
  private final String url;
  private @Nullable Connection session;

  /** The statements of one transaction. */
  public interface Work {
    void run(Connection connection) throws Exception;
  }

  public Database(String url) {
    this.url = url;
  }

  public String url() {
    return url;
  }

  /** Creates Waybill's schema, as an application's starter would. */
  public Database migrate() {
    var dataSource = new PGSimpleDataSource();
    dataSource.setUrl(url);
    Migrations.migrate(dataSource);
    return this;
  }

  /** A further connection, without auto-commit, which the caller closes. */
  public Connection begin() throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    connection.setAutoCommit(false);
    return connection;
  }

  public void commit(Work work) {
    Failable.run(() -> {
      Connection connection = session();
      connection.setAutoCommit(false);
      try {
        work.run(connection);
        connection.commit();
      } finally {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    });
  }

  public void execute(String sql, Object... parameters) {
    Failable.run(() -> Sql.execute(session(), sql, parameters));
  }

  public <T> List<T> query(String sql, Sql.RowReader<T> reader, Object... parameters) {
    return Failable.get(() -> Sql.query(session(), sql, reader, parameters));
  }

  /** The first column of each row, with null as empty text. */
  public List<String> texts(String sql, Object... parameters) {
    return query(sql, row -> row.getString(1) == null ? "" : row.getString(1), parameters);
  }

  public String text(String sql, Object... parameters) {
    return texts(sql, parameters).getFirst();
  }

  public long number(String sql, Object... parameters) {
    return query(sql, row -> row.getLong(1), parameters).getFirst();
  }

  /** Whether the query has any row. */
  public boolean finds(String sql, Object... parameters) {
    return number("SELECT EXISTS (" + sql + ")::int", parameters) == 1;
  }

  @Override
  public void close() {
    Connection open = session;
    if (open != null) {
      Failable.run(open::close);
    }
  }

  private Connection session() throws SQLException {
    if (session == null || !session.isValid(0)) {
      close();
      session = DriverManager.getConnection(url);
    }
    return session;
  }
}
