package dev.waybill.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.HeaderNames;
import dev.waybill.server.access.Rows;
import dev.waybill.store.Message;
import dev.waybill.store.OutboxRow;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams the selected events out of the outbox. SQL picks the rows that may hold one, a stretch of
 * the table at a time, so that no statement comes near the driver's time limit.
 */
public final class OutboxScan {
  private static final int ROWS_IN_A_STRETCH = 10_000;
  private static final int ROWS_AT_ONCE = 100;

  /** Named, because the set-up for Kafka Connect gives the outbox more. */
  private static final String COLUMNS =
      """
      id, aggregatetype, aggregateid, type, payload, payload_binary, headers, bundle, last_id,
      created_at, era, seq, run, xid, snapshot
      """;

  private final Selection selection;
  private final StringBuilder conditions = new StringBuilder("true");
  private final List<Object> parameters = new ArrayList<>();
  private final String indexedConditions;
  private final List<Object> indexedParameters;

  private record Range(long first, long last) {
    /** A row that was deleted or changed while unsent is as first written. */
    String rows() {
      return """
      (SELECT %3$s FROM waybill.outbox_removed WHERE seq BETWEEN %1$s AND %2$s
       UNION ALL
       SELECT %3$s FROM waybill.outbox WHERE seq BETWEEN %1$s AND %2$s
         AND seq NOT IN (SELECT seq FROM waybill.outbox_removed WHERE seq BETWEEN %1$s AND %2$s))
      """
          .formatted(first, last, COLUMNS);
    }

    /**
     * A row may hold 10 MiB, so only the number of a large one comes with the others. IS TRUE keeps
     * the planner from going through another index once for each stretch.
     */
    String matching(CharSequence conditions) {
      return """
      SELECT small.*, o.seq AS number,
        EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid) AS relayed
      FROM (SELECT * FROM %s candidate WHERE (%s) IS TRUE ORDER BY seq) o
      LEFT JOIN LATERAL (
        SELECT o.* WHERE coalesce(octet_length(o.payload), octet_length(o.payload_binary), 0)
          + coalesce(octet_length(o.headers::text), 0) <= 131072) small ON true
      ORDER BY o.seq
      """
          .formatted(rows(), conditions);
    }
  }

  /** Receives an event, and whether a checkpoint vouches that the relay has dealt with it. */
  public interface Visitor {
    void visit(Message message, Instant writtenAt, boolean relayed);
  }

  public OutboxScan(Selection selection) {
    this.selection = selection;
    where("created_at >= ?", selection.since());
    where("created_at < ?", selection.until());
    where("id = ? OR last_id >= ? AND id < ?", selection.id());
    indexedConditions = conditions.toString();
    indexedParameters = List.copyOf(parameters);
    where("type = ? OR bundle IS NOT NULL AND strpos(payload, ?) > 0", selection.type());
    where(
        "aggregateid = ? OR bundle IS NOT NULL AND strpos(payload, chr(31) || ? || chr(31)) > 0",
        selection.key());
    where(
        """
        headers ->> 'ce_correlationid' = ?
        OR bundle IS NOT NULL AND strpos(payload, 'ce_correlationid') > 0
        """,
        selection.correlationId());
  }

  /** In the order of writing. The connection must see one moment: see {@link Rows#freeze}. */
  public void inOrder(Connection connection, Visitor visitor) throws SQLException {
    // Compiling would take longer than a stretch does.
    Sql.execute(connection, "SET LOCAL jit = off");
    Range all = bounds(connection);
    for (long first = all.first(); first <= all.last(); ) {
      Range stretch = new Range(first, Math.min(all.last(), endOfStretch(connection, first)));
      Rows.stream(
          connection,
          stretch.matching(conditions),
          parameters,
          ROWS_AT_ONCE,
          row -> visit(row, connection, visitor));
      first = stretch.last() + 1;
    }
  }

  private static @Nullable String header(Message message, String name) {
    for (Message.Header header : message.headers()) {
      if (header.name().equals(name) && header.value() != null) {
        return new String(header.value(), UTF_8);
      }
    }
    return null;
  }

  private Range bounds(Connection connection) throws SQLException {
    // With a condition, + 0 keeps the planner from walking the row numbers until one fits.
    String sql =
        """
        SELECT coalesce(min(%1$s), 1), coalesce(max(%1$s), 0)
        FROM (SELECT %3$s FROM waybill.outbox UNION ALL SELECT %3$s FROM waybill.outbox_removed) o WHERE %2$s
        """
            .formatted(indexedParameters.isEmpty() ? "seq" : "seq + 0", indexedConditions, COLUMNS);
    List<Range> found = new ArrayList<>();
    Rows.stream(
        connection,
        sql,
        indexedParameters,
        0,
        row -> found.add(new Range(row.getLong(1), row.getLong(2))));
    return found.getFirst();
  }

  private static long endOfStretch(Connection connection, long first) throws SQLException {
    String sql =
        """
        SELECT least((SELECT seq FROM waybill.outbox WHERE seq >= ? ORDER BY seq OFFSET ? LIMIT 1),
                     (SELECT seq FROM waybill.outbox_removed WHERE seq >= ? ORDER BY seq OFFSET ? LIMIT 1), ?)
        """;
    int skip = ROWS_IN_A_STRETCH - 1;
    return Sql.query(
            connection, sql, row -> row.getLong(1), first, skip, first, skip, Long.MAX_VALUE)
        .getFirst();
  }

  private void visit(ResultSet result, Connection connection, Visitor visitor) throws SQLException {
    OutboxRow row =
        result.getObject("seq") != null
            ? OutboxRow.read(result)
            : large(connection, result.getLong("number"));
    boolean relayed = result.getBoolean("relayed");
    for (Message message : row.messages()) {
      if (matches(message)) {
        visitor.visit(message, row.createdAt(), relayed);
      }
    }
  }

  private static OutboxRow large(Connection connection, long number) throws SQLException {
    String sql = "SELECT * FROM " + new Range(number, number).rows() + " o";
    return Sql.query(connection, sql, OutboxRow::read).getFirst();
  }

  private boolean matches(Message message) {
    String key = selection.key();
    String correlationId = selection.correlationId();
    return (selection.id() == null || selection.id().equals(message.id()))
        && (selection.type() == null || selection.type().equals(message.type()))
        && (key == null || Arrays.equals(key.getBytes(UTF_8), message.key()))
        && (correlationId == null
            || correlationId.equals(header(message, HeaderNames.CORRELATION_ID)));
  }

  private void where(String condition, @Nullable Object value) {
    if (value != null) {
      conditions.append(" AND (").append(condition).append(')');
      condition.chars().filter(c -> c == '?').forEach(_ -> parameters.add(value));
    }
  }
}
