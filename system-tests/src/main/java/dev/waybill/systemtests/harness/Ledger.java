package dev.waybill.systemtests.harness;

import dev.waybill.store.OutboxEvent;
import dev.waybill.store.Sql;
import dev.waybill.systemtests.harness.DeliveryChecker.Committed;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table that counts each key's events in the transactions that write them. It is right whatever
 * becomes of a commit, and its row locks make a key's numbers follow commit order.
 */
public record Ledger(LedgerEvents events) {
  public static final int USUAL_SIZE = 120;

  public void create(Database database) {
    database.execute(
        """
        CREATE TABLE ledger (
          key integer PRIMARY KEY,
          published bigint NOT NULL DEFAULT 0,
          mark_sum bigint NOT NULL DEFAULT 0)
        """);
    database.execute("INSERT INTO ledger SELECT generate_series(0, ? - 1)", Keys.ALL.count());
  }

  public List<OutboxEvent> raise(Connection connection, Keys keys, int each) throws SQLException {
    return raise(connection, keys, each, USUAL_SIZE);
  }

  /** Locks the keys and counts events for them, which the caller must then write. */
  public List<OutboxEvent> raise(Connection connection, Keys keys, int each, int size)
      throws SQLException {
    int mark = newMark();
    int last = keys.first() + keys.count() - 1;
    List<Long> before =
        Sql.query(
            connection,
            "SELECT published FROM ledger WHERE key BETWEEN ? AND ? ORDER BY key FOR UPDATE",
            row -> row.getLong(1),
            keys.first(),
            last);
    Sql.execute(
        connection,
        "UPDATE ledger SET published = published + ?, mark_sum = mark_sum + ? WHERE key BETWEEN ?"
            + " AND ?",
        each,
        (long) each * mark,
        keys.first(),
        last);
    List<OutboxEvent> raised = new ArrayList<>();
    for (int round = 1; round <= each; round++) {
      for (int i = 0; i < keys.count(); i++) {
        raised.add(events.event(keys.first() + i, before.get(i) + round, size, mark));
      }
    }
    return raised;
  }

  /** Events that the caller must roll back. */
  List<OutboxEvent> doomed(Keys keys, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> events.event(keys.first(), LedgerEvents.DOOMED, USUAL_SIZE + i, newMark()))
        .toList();
  }

  Map<String, Committed> committed(Database database, Keys keys) {
    return database
        .query(
            "SELECT key, published, mark_sum FROM ledger WHERE key >= ? AND key < ?",
            row ->
                Map.entry(
                    LedgerEvents.key(row.getInt(1)), new Committed(row.getLong(2), row.getLong(3))),
            keys.first(),
            keys.first() + keys.count())
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  String export(Database database) {
    return database.text("SELECT json_agg(ledger) FROM ledger");
  }

  void overwrite(Database database, String exported) {
    database.execute(
        """
        UPDATE ledger SET published = old.published, mark_sum = old.mark_sum
        FROM json_populate_recordset(NULL::ledger, ?::json) old WHERE old.key = ledger.key
        """,
        exported);
  }

  private static int newMark() {
    return ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
  }
}
