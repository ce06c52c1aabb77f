package dev.waybill.systemtests.bench;

import dev.waybill.inbox.Handler;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;

/** One consumer thread works through a full topic. Slower contenders get fewer events. */
final class Consuming {
  private Consuming() {}

  static Map<Figure, Double> listHandler(Stage stage) {
    int events = fill(stage, 2);
    Totals totals = Application.start(stage, ListHandler.class).getBean(ListHandler.class).totals;
    return Map.of(Figure.RATE, events / totals.await(stage, events));
  }

  static Map<Figure, Double> singleHandler(Stage stage) {
    int events = fill(stage, 10);
    Totals totals =
        Application.start(stage, SingleHandler.class).getBean(SingleHandler.class).totals;
    return Map.of(Figure.RATE, events / totals.await(stage, events));
  }

  static Map<Figure, Double> transactionPerRecord(Stage stage) {
    int events = fill(stage, 40);
    Totals totals = PerRecordConsumer.start(stage, stage.topic(), "totals");
    return Map.of(Figure.RATE, events / totals.await(stage, events));
  }

  private static int fill(Stage stage, int fraction) {
    int events = stage.options().events / fraction;
    Drain.carryBundles(stage, events);
    return events;
  }

  static final class ListHandler {
    private final Totals totals;

    ListHandler(JdbcTemplate jdbc) {
      totals = new Totals(jdbc, "totals");
    }

    @Handler(consumer = "totals")
    void on(List<Payslip> payslips) {
      totals.addAll(payslips);
    }
  }

  static final class SingleHandler {
    private final Totals totals;

    SingleHandler(JdbcTemplate jdbc) {
      totals = new Totals(jdbc, "totals");
    }

    @Handler(consumer = "totals")
    void on(Payslip payslip) {
      totals.add(payslip);
    }
  }
}
