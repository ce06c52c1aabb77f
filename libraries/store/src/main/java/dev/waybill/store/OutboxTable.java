package dev.waybill.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Writes {@code waybill.outbox}: a few events as plain rows, and many as bundles. */
public final class OutboxTable {
  private static final int MIN_EVENTS_TO_BUNDLE = 16;
  private static final int BUNDLE_BYTES = 96 * 1024;
  private static final int ROWS_PER_INSERT = 64;
  private static final int BYTES_PER_INSERT = 1024 * 1024;

  private static final String INSERT =
      """
      INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload, payload_binary,
        headers, bundle, last_id, event_count)
      """;
  private static final String VALUES =
      "(?, ?, ?, ?, convert_from(?, 'UTF8'), ?::bytea, ?::jsonb, ?, ?::uuid, ?)";

  /** As PostgreSQL orders them; {@link UUID#compareTo} is signed. */
  private static final Comparator<UUID> ID_ORDER =
      Comparator.<UUID>comparingLong(id -> id.getMostSignificantBits() ^ Long.MIN_VALUE)
          .thenComparingLong(id -> id.getLeastSignificantBits() ^ Long.MIN_VALUE);

  private OutboxTable() {}

  /**
   * Inserts the events in order, in the connection's transaction, before it returns. An exception
   * never quotes a payload.
   */
  public static void append(Connection connection, List<OutboxEvent> events) throws SQLException {
    boolean bundling = events.size() >= MIN_EVENTS_TO_BUNDLE;
    for (int next = 0; next < events.size(); ) {
      List<Row> rows = nextRows(events, next, bundling ? BundleFormat.MAX_EVENTS : 1);
      if (insert(connection, rows)) {
        next += rows.stream().mapToInt(row -> row.events().size()).sum();
      } else {
        bundling = false;
      }
    }
  }

  /** The constraint is how a database that is read by Kafka Connect keeps bundles out. */
  private static String ifBundlesAreAllowed(String values) {
    return """
    SELECT * FROM (%s) new_rows
    WHERE NOT EXISTS (
      SELECT FROM pg_catalog.pg_constraint
      WHERE conrelid = 'waybill.outbox'::regclass AND conname = 'plain_rows_only')
    """
        .formatted(values);
  }

  private static List<Row> nextRows(List<OutboxEvent> events, int from, int maxEventsEach) {
    List<Row> rows = new ArrayList<>();
    long bytes = 0;
    for (int next = from;
        next < events.size() && rows.size() < ROWS_PER_INSERT && bytes < BYTES_PER_INSERT; ) {
      Row row = nextRow(events, next, maxEventsEach);
      rows.add(row);
      next += row.events().size();
      bytes += row.bytes();
    }
    return rows;
  }

  private record Row(List<OutboxEvent> events, int bytes) {
    boolean isBundle() {
      return events.size() > 1;
    }
  }

  private static Row nextRow(List<OutboxEvent> events, int from, int maxEvents) {
    int limit = Math.min(events.size(), from + maxEvents);
    int bytes = weigh(events.get(from));
    int end = from + 1;
    if (end < limit && BundleFormat.canHold(events.get(from))) {
      while (end < limit
          && bytes + weigh(events.get(end)) <= BUNDLE_BYTES
          && BundleFormat.canHold(events.get(end))) {
        bytes += weigh(events.get(end++));
      }
    }
    return new Row(events.subList(from, end), bytes);
  }

  private static int weigh(OutboxEvent event) {
    int bytes = 48 + event.key().length() + (event.payload() == null ? 0 : event.payload().length);
    for (var header : event.headers().entrySet()) {
      bytes += header.getKey().length() + header.getValue().length();
    }
    return bytes;
  }

  /**
   * Returns false, with nothing written, if there is a bundle and the table takes none. It is one
   * statement rather than a JDBC batch, whose exceptions quote the parameters.
   */
  private static boolean insert(Connection connection, List<Row> rows) throws SQLException {
    boolean bundles = rows.stream().anyMatch(Row::isBundle);
    String values = "VALUES " + String.join(",", Collections.nCopies(rows.size(), VALUES));
    String sql = INSERT + (bundles ? ifBundlesAreAllowed(values) : values);
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      for (int i = 0; i < rows.size(); i++) {
        bind(insert, i * 10, rows.get(i));
      }
      return insert.executeUpdate() > 0 || !bundles;
    } catch (PSQLException e) {
      // The server's detail line quotes the failing row.
      ServerErrorMessage error = e.getServerErrorMessage();
      throw error == null ? e : new SQLException(error.getMessage(), e.getSQLState());
    }
  }

  private static void bind(PreparedStatement insert, int offset, Row row) throws SQLException {
    OutboxEvent first = row.events().getFirst();
    boolean bundle = row.isBundle();
    List<UUID> ids = row.events().stream().map(OutboxEvent::id).toList();
    byte @Nullable [] payload =
        bundle ? BundleFormat.pack(row.events(), row.bytes()) : first.payload();
    boolean text = bundle || first.text();
    insert.setObject(offset + 1, Collections.min(ids, ID_ORDER));
    insert.setString(offset + 2, first.aggregateType());
    insert.setString(offset + 3, bundle ? "" : first.key());
    insert.setString(offset + 4, first.type());
    insert.setBytes(offset + 5, text ? payload : null);
    insert.setBytes(offset + 6, text ? null : payload);
    insert.setString(
        offset + 7, first.headers().isEmpty() ? null : HeaderJson.write(first.headers()));
    insert.setObject(offset + 8, bundle ? BundleFormat.VERSION : null, Types.SMALLINT);
    insert.setObject(offset + 9, bundle ? Collections.max(ids, ID_ORDER) : null, Types.OTHER);
    insert.setInt(offset + 10, ids.size());
  }
}
