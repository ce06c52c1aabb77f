package dev.waybill.relay.postgres;

import dev.waybill.relay.protocol.Span;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** The note of stranded records in {@code waybill.relay}, and which of them are this database's. */
final class StrandedNote {
  private static final Pattern SEQUENCE = Pattern.compile("\\d{13}\\.\\d{15}\\.\\d{3}");

  private final Session session;

  StrandedNote(Session session) {
    this.session = session;
  }

  List<Span> read() {
    String json =
        session.query("SELECT stranded FROM waybill.relay", row -> row.getString(1)).get(0);
    return List.of(JsonMapper.shared().readValue(json, Span[].class));
  }

  void write(List<Span> spans) {
    String json = JsonMapper.shared().writeValueAsString(spans);
    // A write that changed nothing would still wait for a synchronous standby.
    session.execute(
        "UPDATE waybill.relay SET stranded = ?::jsonb WHERE stranded <> ?::jsonb", json, json);
  }

  /** No checkpoint or release has followed their commit, so the rows and held events are there. */
  Set<String> ownAmong(Set<String> sequences) {
    String sql =
        """
        SELECT sequence FROM unnest(?::text[]) AS sequence
        WHERE EXISTS (
            SELECT FROM (SELECT era, seq FROM waybill.outbox UNION ALL SELECT era, seq FROM waybill.outbox_removed) o
            WHERE o.era = split_part(sequence, '.', 1)::bigint AND o.seq = split_part(sequence, '.', 2)::bigint)
          OR convert_to(sequence, 'UTF8') IN (
            SELECT unnest(header_values) FROM waybill.held_event WHERE released_in IS NOT NULL)
        """;
    Object wellFormed =
        sequences.stream().filter(SEQUENCE.asMatchPredicate()).toArray(String[]::new);
    return Set.copyOf(session.query(sql, row -> row.getString(1), wellFormed));
  }
}
