package dev.waybill.relay.postgres;

import dev.waybill.relay.protocol.EventRef;
import dev.waybill.relay.protocol.Span;
import dev.waybill.store.Sql;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.json.JsonMapper;

/** The note of stranded records in {@code waybill.relay}, and which of them are this database's. */
final class StrandedNote {
  private final Session session;

  StrandedNote(Session session) {
    this.session = session;
  }

  List<Span> read() {
    String json =
        session.query("SELECT stranded FROM waybill.relay", row -> row.getString(1)).getFirst();
    return List.of(JsonMapper.shared().readValue(json, Span[].class));
  }

  void write(List<Span> spans) {
    String json = JsonMapper.shared().writeValueAsString(spans);
    // A write that changed nothing would still wait for a synchronous standby.
    String sql = "UPDATE waybill.relay SET stranded = ?::jsonb WHERE stranded <> ?::jsonb";
    session.durably(connection -> Sql.execute(connection, sql, json, json));
  }

  /** No checkpoint or release has followed their commit, so the rows and held events are there. */
  Set<EventRef> ownAmong(List<EventRef> events) {
    String sql =
        """
        SELECT e.id, e.seq FROM unnest(?::uuid[], ?::bigint[]) AS e (id, seq)
        WHERE EXISTS (
            SELECT FROM (TABLE waybill.outbox UNION ALL TABLE waybill.outbox_removed) o
            WHERE o.seq = e.seq
              AND (o.id = e.id OR o.bundle IS NOT NULL AND strpos(o.payload, e.id || chr(31)) > 0))
          OR EXISTS (SELECT FROM waybill.held_event WHERE event_id = e.id AND released_in IS NOT NULL)
        """;
    return Set.copyOf(
        session.query(
            sql,
            row -> new EventRef(row.getObject(1, UUID.class), row.getLong(2)),
            events.stream().map(EventRef::id).toArray(UUID[]::new),
            events.stream().mapToLong(EventRef::seq).toArray()));
  }
}
