package dev.waybill.systemtests.bench;

import java.util.Locale;
import java.util.Map;

/** One contender at one kind of work. Each throws unless every event was delivered. */
enum Trial {
  WAYBILL_BUNDLES,
  WAYBILL_ROWS,
  CONNECT_ROWS,
  POLLER_ROWS,
  WAYBILL_LATENCY,
  CONNECT_LATENCY,
  WAYBILL_BULK_WRITE,
  JDBC_BATCH,
  ONE_VALUE,
  ONE_EVENT,
  LIST_HANDLER,
  SINGLE_HANDLER,
  PER_RECORD,
  WAYBILL_PAYROLL,
  USUAL_PAYROLL;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  Map<Figure, Double> run(Stage stage) throws Exception {
    return switch (this) {
      case WAYBILL_BUNDLES -> Drain.ofBundles(stage);
      case WAYBILL_ROWS -> Drain.ofRows(stage, new WaybillRelay());
      case CONNECT_ROWS -> Drain.ofRows(stage, new Connect());
      case POLLER_ROWS -> Drain.ofRows(stage, new Poller());
      case WAYBILL_LATENCY -> Latency.of(stage, new WaybillRelay());
      case CONNECT_LATENCY -> Latency.of(stage, new Connect());
      case WAYBILL_BULK_WRITE -> Writing.throughStarter(stage);
      case JDBC_BATCH -> Writing.byHand(stage);
      case ONE_VALUE -> Writing.asOneValue(stage);
      case ONE_EVENT -> OneEvent.run(stage);
      case LIST_HANDLER -> Consuming.listHandler(stage);
      case SINGLE_HANDLER -> Consuming.singleHandler(stage);
      case PER_RECORD -> Consuming.transactionPerRecord(stage);
      case WAYBILL_PAYROLL -> DemoPayroll.run(stage);
      case USUAL_PAYROLL -> UsualPayroll.run(stage);
    };
  }
}
