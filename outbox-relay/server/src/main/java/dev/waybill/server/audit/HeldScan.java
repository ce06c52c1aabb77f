package dev.waybill.server.audit;

import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Notes the events that the relay or a consumer holds, has parked or has discarded. */
final class HeldScan {
  private static final String SQL =
      """
      SELECT event_id, held_at AS at, CASE status WHEN 'parked' THEN 'PARKED' ELSE 'HELD' END AS kind,
        CASE status WHEN 'waiting' THEN 'held behind an earlier event of its key'
                    WHEN 'retrying' THEN concat_ws(': ', 'being retried', left(cause, 300))
                    ELSE coalesce(left(cause, 300), '') END AS note
      FROM waybill.held WHERE owner = ?
      UNION ALL
      SELECT event_id, discarded_at, 'DISCARDED', 'by an operator' FROM waybill.discarded_event WHERE owner = ?
      """;

  private HeldScan() {}

  static void read(Connection connection, String owner, int subject, Ledger ledger)
      throws SQLException {
    Rows.stream(
        connection,
        SQL,
        List.of(owner, owner),
        5000,
        row ->
            ledger.add(
                new Fact(
                    row.getObject("event_id", UUID.class),
                    Fact.Kind.valueOf(row.getString("kind")),
                    subject,
                    Fact.micros(requireNonNull(Rows.instant(row, "at"))),
                    row.getString("note"))));
  }

  /** What an owner's own tables say of an event, if anything. */
  static Journey.@Nullable Stop stop(List<Fact> facts, int subject, String place) {
    for (Fact fact : facts) {
      Outcome outcome =
          switch (fact.kind()) {
            case PROCESSED -> Outcome.ARRIVED;
            case HELD -> Outcome.IN_FLIGHT;
            case PARKED -> Outcome.PARKED;
            case DISCARDED -> Outcome.DISCARDED;
            case PENDING, RELAYED, RECORD, REPLAYED_RECORD -> null;
          };
      if (outcome != null && fact.subject() == subject) {
        return new Journey.Stop(place, outcome, fact.time(), fact.note());
      }
    }
    return null;
  }
}
