package dev.waybill.systemtests.faults;

import dev.waybill.store.Sql;
import dev.waybill.systemtests.harness.Database;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/**
 * What pg_dump carries, which the bundled PostgreSQL lacks: rows by COPY, the sequences' values and
 * the publication, but no slot and no transaction ids.
 */
record Dump(Map<String, String> tables, List<String> statements) {
  static Dump of(Database database) {
    Map<String, String> tables = new HashMap<>();
    List<String> names =
        database.texts(
            """
            SELECT oid::regclass FROM pg_class
            WHERE relkind = 'r' AND relnamespace::regnamespace::text IN ('waybill', 'public')
            """);
    database.commit(connection -> {
      for (String table : names) {
        var rows = new StringWriter();
        copier(connection).copyOut("COPY " + table + " TO STDOUT", rows);
        tables.put(table, rows.toString());
      }
    });
    return new Dump(
        tables,
        database.texts(
            """
            SELECT format('SELECT setval(%L, %s)', schemaname || '.' || sequencename, last_value)
            FROM pg_sequences WHERE last_value IS NOT NULL
            UNION ALL
            SELECT format('CREATE PUBLICATION %I FOR TABLE %s WITH (publish = insert)',
                          pubname, string_agg(schemaname || '.' || tablename, ', '))
            FROM pg_publication_tables GROUP BY pubname
            """));
  }

  /** The database must have the tables already. */
  void loadInto(Database database) {
    database.commit(connection -> {
      Sql.execute(connection, "SET LOCAL session_replication_role = replica");
      for (var table : tables.entrySet()) {
        Sql.execute(connection, "DELETE FROM " + table.getKey());
        copier(connection)
            .copyIn("COPY " + table.getKey() + " FROM STDIN", new StringReader(table.getValue()));
      }
    });
    statements.forEach(database::execute);
  }

  private static CopyManager copier(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }
}
