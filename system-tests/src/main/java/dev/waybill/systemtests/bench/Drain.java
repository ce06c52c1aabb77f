package dev.waybill.systemtests.bench;

import dev.waybill.systemtests.bench.Carrier.Goal;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.TopicReader;
import dev.waybill.systemtests.harness.Wait;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/**
 * A backlog, written 1,000 events to a transaction, is drained by a process that starts cold. The
 * time runs from the broker's first append to its last.
 */
final class Drain {
  private Drain() {}

  static Map<Figure, Double> ofBundles(Stage stage) {
    return rate(carryBundles(stage, stage.options().events));
  }

  static Map<Figure, Double> ofRows(Stage stage, Carrier carrier) {
    int events = stage.options().events;
    PlainRows table = carrier.install(stage);
    for (List<Payslip> chunk : Payslips.inChunks(events, Payslips.PER_TRANSACTION)) {
      stage.database().commit(connection -> table.copy(connection, Payslips.serialize(chunk)));
    }
    return rate(carry(stage, carrier, events));
  }

  /** Fills the stage's topic through the starter and the relay. */
  static LongSummaryStatistics carryBundles(Stage stage, int events) {
    var relay = new WaybillRelay();
    relay.install(stage);
    Application.publish(stage, events);
    return carry(stage, relay, events);
  }

  private static LongSummaryStatistics carry(Stage stage, Carrier carrier, int events) {
    stage.settle();
    try (var running = carrier.start(stage, Goal.THROUGHPUT);
        var topic = new TopicReader(stage.kafka(), List.of(stage.topic()), _ -> {})) {
      Wait.until(
          "the backlog to drain; see " + running.log(),
          Wait.PATIENCE.plus(Duration.ofSeconds(events / 10_000)),
          () -> topic.committedOffsets() >= events);
      return Delivery.verify(stage, events);
    }
  }

  private static Map<Figure, Double> rate(LongSummaryStatistics appends) {
    double seconds = Math.max(1, appends.getMax() - appends.getMin()) / 1e3;
    return Map.of(Figure.RATE, (double) appends.getCount() / seconds);
  }
}
