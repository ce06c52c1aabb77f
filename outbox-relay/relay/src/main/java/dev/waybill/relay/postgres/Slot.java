package dev.waybill.relay.postgres;

import dev.waybill.relay.Installation;
import dev.waybill.relay.protocol.Source.Sender;
import dev.waybill.relay.protocol.Transactions;
import dev.waybill.relay.protocol.XidSet;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The replication slot and its publication. */
final class Slot {
  private static final Logger LOG = LoggerFactory.getLogger(Slot.class);

  private static final String DOUBT =
      """
      SELECT CASE
        WHEN r.position_number = 0 THEN 'this is the first start'
        WHEN r.stream_identity IS NULL THEN 'the last leader asked for a repair, or began one'
        WHEN s.slot_name IS NULL THEN 'the replication slot is missing: it was dropped, or the database was restored or has failed over'
        WHEN s.wal_status = 'lost' OR s.restart_lsn IS NULL THEN 'the replication slot was invalidated, and its WAL is gone'
        WHEN s.plugin <> 'pgoutput' OR s.temporary OR (s.confirmed_flush_lsn BETWEEN r.created_lsn AND r.confirmed_lsn) IS NOT TRUE
          THEN 'the replication slot was recreated, or advanced by something else'
        WHEN r.stream_identity IS DISTINCT FROM %s THEN 'the publication was altered, dropped or restored'
      END
      FROM waybill.relay r LEFT JOIN pg_replication_slots s ON s.slot_name = ? AND s.database = current_database()
      """
          .formatted(Installation.PUBLICATION_IDENTITY);

  /** A new slot, and the ended transactions that include all those before its start. */
  record Rebuilt(String identity, String lsn, Transactions ended) {}

  private final Session session;
  private final String name;

  Slot(Session session) {
    this.session = session;
    this.name = session.installation().slot();
  }

  Optional<String> doubt() {
    return session.query(DOUBT, row -> Optional.ofNullable(row.getString(1)), name).getFirst();
  }

  long confirmedLsn() {
    String sql = "SELECT confirmed_flush_lsn - '0/0' FROM pg_replication_slots WHERE slot_name = ?";
    return session.query(sql, row -> row.getLong(1), name).stream()
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("The replication slot has just been dropped"));
  }

  /** Repeats, because a sender whose socket is full does not end at the first signal. */
  void endSender() {
    String sql =
        """
        SELECT pg_terminate_backend(active_pid), pg_sleep(0.02)
        FROM pg_replication_slots WHERE slot_name = ? AND active_pid IS NOT NULL
        """;
    for (int attempt = 0; !session.query(sql, _ -> true, name).isEmpty(); attempt++) {
      if (attempt == 250) {
        throw new IllegalStateException("Another process will not let go of the slot " + name);
      }
    }
  }

  Sender sender() {
    String sql =
        """
        SELECT lower(a.wait_event) IN ('walsenderwaitforwal', 'walsenderwritedata', 'clientread', 'clientwrite')
        FROM pg_replication_slots s JOIN pg_stat_activity a ON a.pid = s.active_pid WHERE s.slot_name = ?
        """;
    return session
        .query(sql, row -> row.getBoolean(1) ? Sender.WAITING : Sender.WORKING, name)
        .stream()
        .findFirst()
        .orElse(Sender.ABSENT);
  }

  Rebuilt rebuild() {
    String identity = ensurePublication();
    session.execute(
        "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = ?",
        name);
    LOG.info("Creating the slot {}, which waits for the transactions that are open now", name);
    return SideConnection.call(
        session,
        connection -> {
          String lsn = create(connection);
          outwaitOpenTransactions(connection);
          return new Rebuilt(identity, lsn, ended(connection));
        });
  }

  /** A sound publication is left alone, so that a DBA can make it for a role that may not. */
  private String ensurePublication() {
    Optional<String> identity = identity();
    if (identity.isPresent()) {
      return identity.get();
    }
    session.execute("DROP PUBLICATION IF EXISTS waybill; " + Installation.CREATE_PUBLICATION);
    return identity().orElseThrow();
  }

  private Optional<String> identity() {
    return session
        .query(
            "SELECT " + Installation.PUBLICATION_IDENTITY,
            row -> Optional.ofNullable(row.getString(1)))
        .getFirst();
  }

  private String create(Connection connection) throws SQLException {
    String failover =
        connection.getMetaData().getDatabaseMajorVersion() >= 17 ? ", failover => true" : "";
    String sql =
        "SELECT lsn FROM pg_create_logical_replication_slot(?, 'pgoutput'%s)".formatted(failover);
    return Sql.query(connection, sql, row -> row.getString(1), name).getFirst();
  }

  /** A commit can lie before the slot's start and still be invisible, as it awaits its flush. */
  private static void outwaitOpenTransactions(Connection connection) throws SQLException {
    String now =
        Sql.query(connection, "SELECT pg_current_xact_id()", row -> row.getString(1)).getFirst();
    String pause = "SELECT pg_sleep(0.01) WHERE pg_snapshot_xmin(pg_current_snapshot()) <= ?::xid8";
    boolean waiting = true;
    while (waiting) {
      waiting = !Sql.query(connection, pause, _ -> true, now).isEmpty();
    }
  }

  private static Transactions ended(Connection connection) throws SQLException {
    String sql =
        """
        SELECT waybill.current_run(), pg_current_snapshot()::text, 0
        UNION ALL
        SELECT run, NULL, max(xid)
        FROM (SELECT run, xid FROM waybill.outbox UNION ALL SELECT run, xid FROM waybill.outbox_removed) o
        WHERE run <> (SELECT waybill.current_run()) GROUP BY run
        """;
    Sql.RowReader<Transactions> reader =
        row ->
            Transactions.of(
                row.getLong(1),
                row.getString(2) == null
                    ? XidSet.below(row.getLong(3) + 1)
                    : XidSet.endedAt(row.getString(2), false));
    return Sql.query(connection, sql, reader).stream()
        .reduce(Transactions.NONE, Transactions::union);
  }
}
