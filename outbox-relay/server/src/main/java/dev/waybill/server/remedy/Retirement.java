package dev.waybill.server.remedy;

import dev.waybill.relay.Installation;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Systems;
import dev.waybill.server.status.LeaderLock;
import dev.waybill.server.status.Slot;
import dev.waybill.store.Sql;
import dev.waybill.store.held.HeldEvents;
import java.sql.Connection;
import java.sql.SQLException;

/** Removes a relay's slot and publication, so that the database keeps no more WAL for it. */
public final class Retirement {
  private static final String UNSENT =
      """
      SELECT (SELECT coalesce(sum(event_count), 0)
              FROM (SELECT run, xid, event_count FROM waybill.outbox
                    UNION ALL SELECT run, xid, event_count FROM waybill.outbox_removed gone
                    WHERE NOT EXISTS (SELECT FROM waybill.outbox WHERE seq = gone.seq)) o
              WHERE NOT EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid))
           + (SELECT count(*) FROM waybill.held WHERE owner = 'relay')
      """;

  private Retirement() {}

  /** The tables and the position stay, so a relay that is started again carries on from them. */
  public static Done retire(Systems systems, boolean force, String actor) throws SQLException {
    try (Connection connection = systems.database()) {
      Installation installation = Installation.of(connection);
      Slot slot = Slot.read(connection, installation.slot());
      // A leader that is repairing does not read its slot.
      if (LeaderLock.isHeld(connection) || (slot != null && slot.active())) {
        throw new OperationException(
            "A relay is running on this database. Stop it and its standbys first.");
      }
      long unsent = Sql.query(connection, UNSENT, row -> row.getLong(1)).getFirst();
      if (unsent > 0 && !force) {
        throw new OperationException(
            unsent + " event(s) have not been relayed. Let the relay finish, or use --force.");
      }
      Actions.record(connection, actor, "retire", HeldEvents.RELAY, unsent + " event(s) unsent");
      if (slot != null) {
        Sql.execute(connection, "SELECT pg_drop_replication_slot(?)", slot.name());
      }
      Sql.execute(connection, "UPDATE waybill.relay SET leader = NULL, leader_since = NULL");
      String done = "Slot %s is gone. ".formatted(installation.slot());
      String drop = "DROP PUBLICATION IF EXISTS " + Installation.PUBLICATION;
      String notOurs =
          "SELECT FROM pg_publication WHERE pubname = ? AND NOT pg_has_role(pubowner, 'USAGE')";
      if (!Sql.query(connection, notOurs, _ -> true, Installation.PUBLICATION).isEmpty()) {
        return new Done(done + "The publication's owner can now run: " + drop);
      }
      Sql.execute(connection, drop);
      return new Done(
          done
              + "So is the publication. Delete topic %s if no relay will run here again."
                  .formatted(installation.positionTopic()));
    }
  }
}
