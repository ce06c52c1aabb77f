package dev.waybill.systemtests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.store.OutboxEvent;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Writes text events as a program without Waybill's libraries would: five columns, by hand. */
public record PlainRows(String table) {
  public static final PlainRows OUTBOX = new PlainRows("waybill.outbox");

  private static final String COLUMNS = " (id, aggregatetype, aggregateid, type, payload) ";

  /** One JDBC batch. */
  public void insert(Connection connection, List<OutboxEvent> events) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO " + table + COLUMNS + "VALUES (?, ?, ?, ?, ?)")) {
      for (OutboxEvent event : events) {
        insert.setObject(1, event.id());
        insert.setString(2, event.aggregateType());
        insert.setString(3, event.key());
        insert.setString(4, event.type());
        insert.setString(5, text(event));
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  /** For payloads without a tab, line break or backslash. */
  public void copy(Connection connection, List<OutboxEvent> events) throws SQLException {
    var lines = new StringBuilder();
    for (OutboxEvent event : events) {
      String id = event.id().toString();
      lines.append(String.join("\t", id, event.aggregateType(), event.key(), event.type(), ""));
      lines.append(text(event)).append('\n');
    }
    byte[] bytes = lines.toString().getBytes(UTF_8);
    CopyIn copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("COPY " + table + COLUMNS + "FROM STDIN");
    copy.writeToCopy(bytes, 0, bytes.length);
    copy.endCopy();
  }

  private static String text(OutboxEvent event) {
    return new String(requireNonNull(event.payload()), UTF_8);
  }
}
