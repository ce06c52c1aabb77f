package dev.waybill.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.HeaderNames;
import dev.waybill.server.access.Rows;
import dev.waybill.store.Message;
import dev.waybill.store.OutboxRow;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams the selected events out of the outbox. SQL picks the rows that may hold one. */
public final class OutboxScan {
  private static final String WITHOUT_PLAIN_PAYLOADS =
      """
      id, aggregatetype, aggregateid, type, CASE WHEN bundle IS NOT NULL THEN payload END AS payload,
      NULL::bytea AS payload_binary, headers, bundle, created_at, era, seq, run, xid, snapshot
      """;

  private final Selection selection;
  private final StringBuilder conditions = new StringBuilder("true");
  private final List<Object> parameters = new ArrayList<>();

  /** Receives an event, and whether a checkpoint vouches that the relay has dealt with it. */
  public interface Visitor {
    void visit(Message message, Instant writtenAt, boolean relayed);
  }

  public OutboxScan(Selection selection) {
    this.selection = selection;
    where("created_at >= ?", selection.since());
    where("created_at < ?", selection.until());
    where("type = ? OR bundle IS NOT NULL AND strpos(payload, ?) > 0", selection.type());
    where("aggregateid = ? OR bundle IS NOT NULL AND strpos(payload, ?) > 0", selection.key());
    where("id = ? OR last_id >= ? AND id < ?", selection.id());
    where(
        """
        headers ->> 'ce_correlationid' = ?
        OR bundle IS NOT NULL AND strpos(payload, 'ce_correlationid') > 0
        """,
        selection.correlationId());
  }

  /**
   * In no order, and with payloads only where they come for free. A row that was deleted while
   * unsent is included, and one that was changed comes twice, as first written before as it is now.
   */
  void identities(Connection connection, Visitor visitor) throws SQLException {
    scan(connection, WITHOUT_PLAIN_PAYLOADS, "outbox_removed", "", 100, visitor);
    scan(connection, WITHOUT_PLAIN_PAYLOADS, "outbox", "", 100, visitor);
  }

  /** Whole, and in the order of writing. Few rows are fetched at once, as one may hold 10 MiB. */
  public void inOrder(Connection connection, Visitor visitor) throws SQLException {
    scan(connection, "*", "outbox", "ORDER BY seq", 8, visitor);
  }

  static @Nullable String header(Message message, String name) {
    for (Message.Header header : message.headers()) {
      if (header.name().equals(name) && header.value() != null) {
        return new String(header.value(), UTF_8);
      }
    }
    return null;
  }

  private void scan(
      Connection connection,
      String columns,
      String table,
      String order,
      int rowsAtOnce,
      Visitor visitor)
      throws SQLException {
    String sql =
        """
        SELECT %s, EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid) AS relayed
        FROM waybill.%s o WHERE %s %s
        """
            .formatted(columns, table, conditions, order);
    Rows.stream(
        connection,
        sql,
        parameters,
        rowsAtOnce,
        result -> {
          OutboxRow row = OutboxRow.read(result);
          boolean relayed = result.getBoolean("relayed");
          for (Message message : row.messages()) {
            if (matches(message)) {
              visitor.visit(message, row.createdAt(), relayed);
            }
          }
        });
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
      condition.chars().filter(c -> c == '?').forEach(c -> parameters.add(value));
    }
  }
}
