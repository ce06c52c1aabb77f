package dev.waybill.systemtests.bench;

import dev.waybill.store.Sql;
import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.Stopwatch;
import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableConsumer;

/** One connection serializes, writes and commits. Making the events up is not timed. */
final class Writing {
  private Writing() {}

  static Map<Figure, Double> throughStarter(Stage stage) {
    Application application = Application.start(stage).getBean(Application.class);
    String stored = "SELECT sum(event_count) FROM waybill.outbox";
    return time(stage, application::publish, stored);
  }

  /** Into a table of the five usual columns, with the driver rewriting batches. */
  static Map<Figure, Double> byHand(Stage stage) throws SQLException {
    PlainRows table = Peers.createTable(stage, "uuid PRIMARY KEY", "");
    var tuned = new Database(stage.database().url() + "&reWriteBatchedInserts=true");
    try (Connection connection = tuned.begin()) {
      return time(
          stage,
          chunk -> {
            table.insert(connection, Payslips.serialize(chunk));
            connection.commit();
          },
          "SELECT count(*) FROM outbox");
    }
  }

  /** The least that any outbox must do: one INSERT of the payloads joined, into a bare table. */
  static Map<Figure, Double> asOneValue(Stage stage) throws SQLException {
    stage.database().execute("CREATE TABLE joined (event_count integer, payloads bytea)");
    // As the outbox has it on a server without LZ4, such as the bundled one.
    stage.database().execute("ALTER TABLE joined ALTER payloads SET STORAGE EXTERNAL");
    try (Connection connection = stage.database().begin()) {
      return time(
          stage,
          chunk -> {
            var payloads = new ByteArrayOutputStream(400 * chunk.size());
            chunk.forEach(payslip -> payloads.writeBytes(Payslips.JSON.serialize(payslip)));
            Sql.execute(
                connection,
                "INSERT INTO joined VALUES (?, ?)",
                chunk.size(),
                payloads.toByteArray());
            connection.commit();
          },
          "SELECT sum(event_count) FROM joined");
    }
  }

  private static Map<Figure, Double> time(
      Stage stage, FailableConsumer<List<Payslip>, SQLException> commit, String countStored) {
    int events = stage.options().events;
    stage.settle();
    double seconds = 0;
    for (List<Payslip> chunk : Payslips.inChunks(events, Payslips.PER_TRANSACTION)) {
      var stopwatch = new Stopwatch();
      Failable.accept(commit, chunk);
      seconds += stopwatch.seconds();
    }
    stage.expect(events, countStored);
    return Map.of(Figure.RATE, events / seconds);
  }
}
