package dev.waybill.server.audit;

import dev.waybill.server.access.Report;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.access.Verdict;
import dev.waybill.store.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Whether the selected events arrived. Each count is of events, at however many places.
 *
 * @param places how many events had each outcome, in Kafka and at each consumer
 * @param findings the earliest of each outcome but {@code ARRIVED}
 * @param unlisted how many more findings there are
 */
public record Verification(
    Verdict verdict,
    Selection selection,
    long events,
    long missing,
    long duplicated,
    long altered,
    long parked,
    long inFlight,
    long discarded,
    long tooOld,
    Map<String, Map<Outcome, Long>> places,
    List<Finding> findings,
    long unlisted,
    List<Unreached> unchecked)
    implements Report {

  /** An event that is not known to have arrived once at a place. */
  public record Finding(
      Outcome outcome,
      UUID id,
      String type,
      Instant writtenAt,
      String place,
      List<Journey.Position> records,
      String detail) {}

  /** Lists at most {@code limit} findings of each outcome. */
  public static Verification of(Systems systems, Selection asked, int limit)
      throws SQLException, IOException {
    Selection selection = asked.orLastDay(Instant.now());
    Tally tally = new Tally(limit);
    Audit.Source outbox =
        (connection, sink) ->
            new OutboxScan(selection)
                .inOrder(
                    connection,
                    (message, at, relayed) -> sink.accept(Written.of(message, at, relayed)));
    List<Unreached> unchecked =
        new ArrayList<>(
            Audit.run(systems, outbox, KafkaScan.Reach.EVERYWHERE, tally::add).unreached());
    Instant horizon = Instant.now().minus(systems.retention());
    Instant since = selection.since();
    if (since != null && since.isBefore(horizon) && isInstalledBefore(horizon, systems)) {
      unchecked.add(
          new Unreached(
              "outbox",
              "by waybill.relay.retention, it keeps no sent event from before " + horizon));
    }
    return tally.conclude(selection, unchecked);
  }

  private static boolean isInstalledBefore(Instant time, Systems systems) throws SQLException {
    String sql = "SELECT FROM waybill.schema_history WHERE installed_on < ?";
    try (Connection connection = systems.database()) {
      return !Sql.query(connection, sql, _ -> true, time.atOffset(ZoneOffset.UTC)).isEmpty();
    }
  }
}
