package dev.waybill.relay.postgres;

import dev.waybill.relay.debezium.WalFeed;
import dev.waybill.relay.protocol.EventRef;
import dev.waybill.relay.protocol.Feed;
import dev.waybill.relay.protocol.Position;
import dev.waybill.relay.protocol.Source;
import dev.waybill.relay.protocol.Span;
import dev.waybill.relay.protocol.Transactions;
import dev.waybill.relay.protocol.XidSet;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The leader's record in {@code waybill.relay}, {@code relayed} and {@code checkpoint}. */
public final class PostgresSource implements Source {
  private final Session session;
  private final Slot slot;
  private final StrandedNote stranded;
  private final String leader;
  private Slot.@Nullable Rebuilt rebuilt;
  private @Nullable SideConnection scanner;
  private Transactions recorded = Transactions.NONE;

  public PostgresSource(Session session, String leader) {
    this.session = session;
    this.slot = new Slot(session);
    this.stranded = new StrandedNote(session);
    this.leader = leader;
  }

  @Override
  public Memory memory() {
    recorded =
        session
            .query(
                "SELECT run, xids FROM waybill.relayed",
                row -> Transactions.of(row.getLong(1), XidSet.parse(row.getString(2))))
            .stream()
            .reduce(Transactions.NONE, Transactions::union);
    String sql =
        """
        SELECT position_number, held_stamp, waybill.current_run(), waybill.current_xid(),
          leader_run = waybill.current_run(), rows_copied, halted_because IS NOT NULL,
          coalesce(resume_from, 'not_asked'), stranded <> '[]', set_config('synchronous_commit', 'local', true)
        FROM waybill.relay
        """;
    Sql.RowReader<Memory> reader =
        row ->
            new Memory(
                row.getLong(1),
                row.getLong(2),
                recorded,
                row.getLong(3),
                row.getLong(4),
                row.getBoolean(5),
                row.getBoolean(6),
                row.getBoolean(9),
                row.getBoolean(7),
                ResumeFrom.valueOf(row.getString(8).toUpperCase(Locale.ROOT)));
    return session.query(sql, reader).getFirst();
  }

  @Override
  public List<Span> stranded() {
    return stranded.read();
  }

  @Override
  public void noteStranded(List<Span> spans) {
    stranded.write(spans);
  }

  @Override
  public Set<EventRef> ownAmong(List<EventRef> events) {
    return stranded.ownAmong(events);
  }

  @Override
  public void assumeLeadership() {
    session.locally(connection -> {
      Sql.execute(
          connection,
          """
          UPDATE waybill.relay SET leader = ?, leader_since = now(), leader_run = waybill.current_run(),
            rows_copied = false, halted_because = NULL, resume_from = NULL
          """,
          leader);
      return Sql.execute(
          connection,
          """
          SELECT setval('waybill.era_floor',
            greatest(waybill.current_era(), (1000 * date_part('epoch', now()))::bigint))
          """);
    });
    slot.endSender();
  }

  @Override
  public void liftHalt() {
    session.execute("UPDATE waybill.relay SET halted_because = NULL, resume_from = NULL");
  }

  public void recordHalt(String cause) {
    session.execute("UPDATE waybill.relay SET halted_because = ?, leader = NULL", cause);
  }

  @Override
  public Optional<String> doubt() {
    return slot.doubt();
  }

  @Override
  public void distrust() {
    session.execute("UPDATE waybill.relay SET stream_identity = NULL");
  }

  @Override
  public void noteCopiedRows() {
    session.execute("UPDATE waybill.relay SET rows_copied = true");
  }

  @Override
  public Transactions rebuildSlot() {
    rebuilt = slot.rebuild();
    return rebuilt.ended();
  }

  @Override
  public void trust(long positionNumber) {
    Slot.Rebuilt made = Objects.requireNonNull(rebuilt);
    session.execute(
        """
        UPDATE waybill.relay
        SET stream_identity = ?, created_lsn = ?::pg_lsn, confirmed_lsn = ?::pg_lsn, position_number = ?
        """,
        made.identity(),
        made.lsn(),
        made.lsn(),
        positionNumber);
  }

  @Override
  public Feed scan(Position.Begun begun, Transactions relayed) {
    SideConnection side = SideConnection.open(session);
    scanner = side;
    return TableFeed.start(side.connection(), begun, relayed);
  }

  @Override
  public Feed stream() {
    scanner = null;
    WalFeed feed =
        WalFeed.start(session.database(), session.installation().slot(), slot.confirmedLsn());
    // A server that is shutting down ends the session first, then waits for the stream to close.
    session.onEnd(feed::abort);
    return feed;
  }

  @Override
  public void checkpoint(Position position, long lsn) {
    session.locally(connection -> {
      recordRelayed(connection, position.relayed());
      return Sql.execute(
          connection,
          """
          UPDATE waybill.relay SET checkpoint_at = now(), position_number = ?,
            confirmed_lsn = greatest(confirmed_lsn, '0/0'::pg_lsn + ?::numeric)
          """,
          position.number(),
          lsn);
    });
    recorded = position.relayed();
  }

  private void recordRelayed(Connection connection, Transactions relayed) throws SQLException {
    for (long run : recorded.byRun().keySet()) {
      if (!relayed.byRun().containsKey(run)) {
        Sql.execute(connection, "DELETE FROM waybill.relayed WHERE run = ?", run);
      }
    }
    for (Map.Entry<Long, XidSet> run : relayed.byRun().entrySet()) {
      if (!run.getValue().equals(recorded.in(run.getKey()))) {
        Sql.execute(
            connection,
            """
            WITH latest AS (
              INSERT INTO waybill.relayed VALUES (?, ?::int8multirange)
              ON CONFLICT (run) DO UPDATE SET xids = excluded.xids RETURNING run, xids)
            INSERT INTO waybill.checkpoint (run, xids) SELECT run, xids FROM latest
            """,
            run.getKey(),
            run.getValue().toString());
      }
    }
  }

  @Override
  public Heartbeat heartbeat() {
    String sql =
        """
        SELECT waybill.current_xid(), waybill.current_run(), pg_current_snapshot()::text,
          pg_logical_emit_message(true, 'waybill', ''), set_config('synchronous_commit', 'local', true)
        """;
    Sql.RowReader<Heartbeat> reader =
        row ->
            new Heartbeat(
                row.getLong(1),
                Transactions.of(row.getLong(2), XidSet.endedAt(row.getString(3), false)));
    return session.query(sql, reader).getFirst();
  }

  @Override
  public Sender sender() {
    if (scanner == null) {
      return slot.sender();
    }
    return scanner.isStalled() ? Sender.WAITING : Sender.WORKING;
  }
}
