package dev.waybill.relay.postgres;

import dev.waybill.relay.protocol.Change;
import dev.waybill.relay.protocol.ChangeQueue;
import dev.waybill.relay.protocol.Feed;
import dev.waybill.relay.protocol.Position;
import dev.waybill.relay.protocol.Transactions;
import dev.waybill.store.OutboxRow;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A repair's scan of the outbox, in pages that are bounded in bytes. */
final class TableFeed implements Feed {
  /** A row that was changed or deleted while unsent is taken as it was first written. */
  private static final String PAGE =
      """
      WITH wanted AS MATERIALIZED (
        SELECT jsonb_object_agg(run, place) AS places, array_agg(begun::int8multirange - relayed::int8multirange ORDER BY place) AS xids
        FROM unnest(?::bigint[], ?::text[], ?::text[]) WITH ORDINALITY AS w (run, begun, relayed, place))
      SELECT * FROM (
        SELECT *, sum(size) OVER (ORDER BY seq) - size AS bytes_before FROM (
          SELECT *, waybill.row_bytes(aggregatetype, aggregateid, type, payload, payload_binary, headers) AS size
          FROM (
            (SELECT * FROM waybill.outbox o WHERE %1$s
               AND NOT EXISTS (SELECT FROM waybill.outbox_removed r WHERE r.seq = o.seq) ORDER BY seq LIMIT 5000)
            UNION ALL
            (SELECT * FROM waybill.outbox_removed WHERE %1$s ORDER BY seq LIMIT 5000)
            ORDER BY seq LIMIT 5000) page) sized) summed
      WHERE bytes_before < 8000000 ORDER BY seq
      """
          .formatted(
              "seq > ? AND (SELECT xids FROM wanted)[((SELECT places FROM wanted) ->>"
                  + " run::text)::int] @> xid");

  private final Connection connection;
  private final ChangeQueue queue = new ChangeQueue();

  private TableFeed(Connection connection) {
    this.connection = connection;
  }

  static TableFeed start(Connection connection, Position.Begun begun, Transactions relayed) {
    TableFeed feed = new TableFeed(connection);
    Daemons.start("repair", () -> feed.read(begun, relayed));
    return feed;
  }

  private void read(Position.Begun begun, Transactions relayed) {
    List<Long> runs = List.copyOf(begun.transactions().byRun().keySet());
    Long[] runIds = runs.toArray(Long[]::new);
    String[] wanted = xidsOf(runs, begun.transactions());
    String[] done = xidsOf(runs, relayed);
    try {
      // The planner cannot tell how many rows are wanted, and would sort the table for each page.
      Sql.execute(
          connection, " SET enable_seqscan = off; SET enable_bitmapscan = off; SET" + " jit = off");
      long after = begun.throughSeq();
      List<OutboxRow> page;
      do {
        page = Sql.query(connection, PAGE, OutboxRow::read, runIds, wanted, done, after, after);
        for (OutboxRow row : page) {
          queue.put(new Change.Row(row, false));
          after = row.seq();
        }
      } while (!page.isEmpty());
      queue.put(new Change.End());
    } catch (SQLException | InterruptedException | RuntimeException | Error e) {
      queue.fail(e);
    }
  }

  private static String[] xidsOf(List<Long> runs, Transactions transactions) {
    return runs.stream().map(run -> transactions.in(run).toString()).toArray(String[]::new);
  }

  @Override
  public @Nullable Change poll(Duration timeout) {
    return queue.poll(timeout);
  }

  @Override
  public void close() {
    queue.close();
    Session.abort(connection);
  }
}
