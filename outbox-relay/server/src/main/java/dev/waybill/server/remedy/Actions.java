package dev.waybill.server.remedy;

import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.Inboxes;
import dev.waybill.server.access.Report;
import dev.waybill.server.access.Rows;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.access.Verdict;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who retried, discarded, replayed, resumed or retired what: the latest first. */
public record Actions(Verdict verdict, List<Action> actions, List<Unreached> unchecked)
    implements Report {

  /** One thing that an operator did. */
  public record Action(
      Instant at,
      String actor,
      String action,
      @Nullable String owner,
      @Nullable UUID eventId,
      @Nullable String reason) {}

  public static Actions of(Systems systems, int limit) throws SQLException {
    String sql = "SELECT * FROM waybill.operator_action WHERE owner = ? ORDER BY id DESC LIMIT ?";
    List<Action> actions = new ArrayList<>();
    List<Unreached> unreached =
        Inboxes.visitWithRelay(
            systems,
            (owner, connection) ->
                actions.addAll(Sql.query(connection, sql, Actions::read, owner, limit)));
    return new Actions(
        Verdict.of(false, !unreached.isEmpty()),
        actions.stream().sorted(Comparator.comparing(Action::at).reversed()).limit(limit).toList(),
        unreached);
  }

  static void record(
      Connection connection, String actor, String action, String owner, String reason)
      throws SQLException {
    String sql =
        "INSERT INTO waybill.operator_action (actor, action, owner, reason) VALUES (?, ?, ?, ?)";
    Sql.execute(connection, sql, actor, action, owner, reason);
  }

  private static Action read(ResultSet row) throws SQLException {
    return new Action(
        requireNonNull(Rows.instant(row, "at")),
        row.getString("actor"),
        row.getString("action"),
        row.getString("owner"),
        row.getObject("event_id", UUID.class),
        row.getString("reason"));
  }
}
