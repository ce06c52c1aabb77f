package dev.waybill.systemtests.faults;

import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Stopwatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** The two fastest ways to write many events. */
enum Bulk {
  BUNDLES,
  COPIED_ROWS;

  private static final int AT_A_TIME = 10_000;

  /** Writes in the connection's transaction. Returns the time taken, less that to make them up. */
  Duration write(Rig rig, Connection connection, int count) throws SQLException {
    Duration writing = Duration.ZERO;
    for (int written = 0; written < count; written += AT_A_TIME) {
      List<OutboxEvent> events =
          rig.ledger().raise(connection, Keys.ALL, AT_A_TIME / Keys.ALL.count());
      var stopwatch = new Stopwatch();
      if (this == BUNDLES) {
        OutboxTable.append(connection, events);
      } else {
        PlainRows.OUTBOX.copy(connection, events);
      }
      writing = writing.plus(stopwatch.elapsed());
    }
    return writing;
  }
}
