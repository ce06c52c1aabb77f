package dev.waybill.relay.debezium;

import static java.util.Objects.requireNonNull;

import dev.waybill.relay.protocol.Change;
import dev.waybill.store.OutboxRow;
import io.debezium.connector.postgresql.connection.ReplicationMessage;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns a decoded INSERT into a row. Columns are found by name, so that more can be added. */
final class RowDecoder {
  private final List<ReplicationMessage.Column> columns;

  /** Columns are asked for in the table's order, so the search goes on from the last one found. */
  private int next;

  private RowDecoder(List<ReplicationMessage.Column> columns) {
    this.columns = columns;
  }

  static Change.Row decode(ReplicationMessage insert) {
    OutboxRow row = new RowDecoder(insert.getNewTupleList()).row();
    // The stream has the low 32 bits of a transaction id.
    return new Change.Row(row, (int) row.xid() != (int) insert.getTransactionId().orElseThrow());
  }

  private OutboxRow row() {
    return new OutboxRow(
        UUID.fromString(required("id", String.class)),
        required("aggregatetype", String.class),
        required("aggregateid", String.class),
        required("type", String.class),
        (String) value("payload"),
        (byte[]) value("payload_binary"),
        (String) value("headers"),
        value("bundle") instanceof Integer version ? version : 0,
        required("created_at", OffsetDateTime.class).toInstant(),
        required("era", Long.class),
        required("seq", Long.class),
        required("run", Long.class),
        required("xid", Long.class),
        required("snapshot", String.class));
  }

  private <T> T required(String name, Class<T> type) {
    return type.cast(requireNonNull(value(name), name));
  }

  private @Nullable Object value(String name) {
    for (int tried = 0; tried < columns.size(); tried++) {
      ReplicationMessage.Column column = columns.get(next++ % columns.size());
      if (column.getName().equals(name)) {
        return column.getValue(null, false);
      }
    }
    throw new IllegalStateException(
        "An outbox row came through the WAL without its column " + name);
  }
}
