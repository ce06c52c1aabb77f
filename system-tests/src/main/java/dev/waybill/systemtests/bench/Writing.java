package dev.waybill.systemtests.bench;

import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.Stopwatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableConsumer;

/** One connection serializes, writes and commits. Making the events up is not timed. */
final class Writing {
  private Writing() {}

  static Map<Figure, Double> throughStarter(Stage stage, int perTransaction) {
    Application application = Application.start(stage).getBean(Application.class);
    String stored = "SELECT sum(event_count) FROM waybill.outbox";
    return time(stage, perTransaction, application::publish, stored);
  }

  /** Into a table of the five usual columns, with the driver rewriting batches. */
  static Map<Figure, Double> byHand(Stage stage, int perTransaction) throws SQLException {
    PlainRows table = Peers.createTable(stage, "uuid PRIMARY KEY", "");
    var tuned = new Database(stage.database().url() + "&reWriteBatchedInserts=true");
    try (Connection connection = tuned.begin()) {
      return time(
          stage,
          perTransaction,
          chunk -> {
            table.insert(connection, Payslips.serialize(chunk));
            connection.commit();
          },
          "SELECT count(*) FROM outbox");
    }
  }

  private static Map<Figure, Double> time(
      Stage stage,
      int perTransaction,
      FailableConsumer<List<Payslip>, SQLException> commit,
      String countStored) {
    int events = stage.options().events / (perTransaction == 1 ? 40 : 1);
    stage.settle();
    double seconds = 0;
    for (List<Payslip> chunk : Payslips.inChunks(events, perTransaction)) {
      var stopwatch = new Stopwatch();
      Failable.accept(commit, chunk);
      seconds += stopwatch.seconds();
    }
    stage.expect(events, countStored);
    return Map.of(Figure.RATE, events / seconds);
  }
}
