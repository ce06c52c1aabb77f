package dev.waybill.relay.debezium;

import static java.util.Objects.requireNonNull;

import dev.waybill.relay.protocol.Change;
import dev.waybill.store.OutboxRow;
import io.debezium.connector.postgresql.connection.ReplicationMessage;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.TimestampUtils;

/** Turns a decoded INSERT into a row. Columns are found by name, so that more can be added. */
final class RowDecoder {
  private final TimestampUtils timestamps =
      new TimestampUtils(true, () -> TimeZone.getTimeZone(ZoneOffset.UTC));
  private List<ReplicationMessage.Column> columns = List.of();

  /** Columns are asked for in the table's order, so the search goes on from the last one found. */
  private int next;

  Change.Row decode(ReplicationMessage insert) throws SQLException {
    columns = insert.getNewTupleList();
    OutboxRow row = row();
    // The stream has the low 32 bits of a transaction id.
    return new Change.Row(row, (int) row.xid() != (int) insert.getTransactionId().orElseThrow());
  }

  private OutboxRow row() throws SQLException {
    return new OutboxRow(
        UUID.fromString(required("id", String.class)),
        required("aggregatetype", String.class),
        required("aggregateid", String.class),
        required("type", String.class),
        (String) value("payload"),
        (byte[]) value("payload_binary"),
        (String) value("headers"),
        value("bundle") instanceof Integer version ? version : 0,
        instant("created_at"),
        required("era", Long.class),
        required("seq", Long.class),
        required("run", Long.class),
        required("xid", Long.class),
        required("snapshot", String.class));
  }

  private <T> T required(String name, Class<T> type) {
    return type.cast(requireNonNull(value(name), name));
  }

  /**
   * Debezium's parser of times would be a third of the decoding, and the driver's is not. A column
   * shows its text only as {@code name(type)=text}.
   */
  private Instant instant(String name) throws SQLException {
    String shown = column(name).toString();
    String text = shown.substring(shown.indexOf('=') + 1);
    return requireNonNull(timestamps.toOffsetDateTime(text)).toInstant();
  }

  private @Nullable Object value(String name) {
    return column(name).getValue(null, false);
  }

  private ReplicationMessage.Column column(String name) {
    for (int tried = 0; tried < columns.size(); tried++) {
      ReplicationMessage.Column column = columns.get(next++ % columns.size());
      if (column.getName().equals(name)) {
        return column;
      }
    }
    throw new IllegalStateException(
        "An outbox row came through the WAL without its column " + name);
  }
}
