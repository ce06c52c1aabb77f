package dev.waybill.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A stored row of {@code waybill.outbox}: one event, or a bundle of them.
 *
 * @param bundle the bundle format's version, or 0 for a plain row
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy per row would cost.
public record OutboxRow(
    UUID id,
    String aggregateType,
    String aggregateId,
    String type,
    @Nullable String payload,
    byte @Nullable [] payloadBinary,
    @Nullable String headers,
    int bundle,
    Instant createdAt,
    long era,
    long seq,
    long run,
    long xid,
    String snapshot) {

  /** The column's default cuts a longer snapshot to this. */
  public static final int MAX_SNAPSHOT_LENGTH = 160;

  /** Reads the current row of a query that selects all of the table's columns. */
  public static OutboxRow read(ResultSet row) throws SQLException {
    return new OutboxRow(
        row.getObject("id", UUID.class),
        row.getString("aggregatetype"),
        row.getString("aggregateid"),
        row.getString("type"),
        row.getString("payload"),
        row.getBytes("payload_binary"),
        row.getString("headers"),
        row.getInt("bundle"),
        row.getObject("created_at", OffsetDateTime.class).toInstant(),
        row.getLong("era"),
        row.getLong("seq"),
        row.getLong("run"),
        row.getLong("xid"),
        row.getString("snapshot"));
  }

  /** The Kafka records that this row becomes. For many rows, keep a {@link MessageFactory}. */
  public List<Message> messages() {
    return new MessageFactory().messages(this);
  }

  List<OutboxEvent> events() {
    Map<String, String> shared = HeaderJson.read(headers);
    if (bundle == 0) {
      byte[] bytes = payload == null ? payloadBinary : payload.getBytes(UTF_8);
      return List.of(
          new OutboxEvent(id, aggregateType, aggregateId, type, bytes, payload != null, shared));
    }
    if (bundle != BundleFormat.VERSION || payload == null) {
      throw new IllegalStateException(
          "Outbox row %s is a bundle of format %d, and this release reads format %d. Upgrade it."
              .formatted(id, bundle, BundleFormat.VERSION));
    }
    try {
      return BundleFormat.unpack(payload, aggregateType, type, shared);
    } catch (RuntimeException malformed) {
      // Without the cause, which quotes the payload.
      throw new IllegalStateException(
          "Outbox row %s is marked as a bundle but is not one. Delete it from waybill.outbox and then from waybill.outbox_removed, and drop the replication slot; the relay repairs the rest."
              .formatted(id));
    }
  }

  /** Leaves out the payload. */
  @Override
  public String toString() {
    return "OutboxRow " + id;
  }
}
