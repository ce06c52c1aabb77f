package dev.waybill.systemtests.bench;

import static dev.waybill.systemtests.bench.Figure.P50;
import static dev.waybill.systemtests.bench.Figure.P99;
import static dev.waybill.systemtests.bench.Figure.RATE;
import static dev.waybill.systemtests.bench.Figure.SECONDS;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.TypeConversionException;

/** A line of the results: a trial of Waybill's against a peer's, and the ratio aimed for. */
record Comparison(
    String key, Trial waybill, Trial peer, Figure figure, Figure peerFigure, double target) {
  static final List<Comparison> STANDARD =
      List.of(
          new Comparison("bulkVsConnect", Trial.WAYBILL_BUNDLES, Trial.CONNECT_ROWS, RATE, 3),
          new Comparison("bulkVsPoller", Trial.WAYBILL_BUNDLES, Trial.POLLER_ROWS, RATE, 2),
          new Comparison("plainVsConnect", Trial.WAYBILL_ROWS, Trial.CONNECT_ROWS, RATE, 1.5),
          new Comparison("latencyVsConnect", Trial.WAYBILL_LATENCY, Trial.CONNECT_LATENCY, P50, 2),
          new Comparison(
              "tailLatencyVsConnect", Trial.WAYBILL_LATENCY, Trial.CONNECT_LATENCY, P99, 1),
          new Comparison("writeVsBatch", Trial.WAYBILL_BULK_WRITE, Trial.JDBC_BATCH, RATE, 3),
          new Comparison("inboxVsPerRecord", Trial.LIST_HANDLER, Trial.PER_RECORD, RATE, 20),
          new Comparison(
              "singleHandlerVsPerRecord", Trial.SINGLE_HANDLER, Trial.PER_RECORD, RATE, 3),
          new Comparison(
              "payrollVsPlain", Trial.WAYBILL_PAYROLL, Trial.USUAL_PAYROLL, SECONDS, 10));

  /** Not races to win, so they run only when asked for. */
  private static final List<Comparison> ON_REQUEST =
      List.of(
          new Comparison("writeCeilingVsBatch", Trial.ONE_VALUE, Trial.JDBC_BATCH, RATE, 3),
          oneEvent("oneEventVsInsert", Figure.BY_HAND),
          oneEvent("oneEventVsBareTable", Figure.BARE_TABLE));

  Comparison(String key, Trial waybill, Trial peer, Figure figure, double target) {
    this(key, waybill, peer, figure, figure, target);
  }

  private static Comparison oneEvent(String key, Figure peer) {
    return new Comparison(key, Trial.ONE_EVENT, Trial.ONE_EVENT, Figure.STARTER, peer, 0.91);
  }

  static Comparison named(String key) {
    List<Comparison> all = Stream.concat(STANDARD.stream(), ON_REQUEST.stream()).toList();
    return all.stream()
        .filter(comparison -> comparison.key.equals(key))
        .findFirst()
        .orElseThrow(() ->
            new TypeConversionException(
                "expected one of %s but was '%s'"
                    .formatted(all.stream().map(Comparison::key).toList(), key)));
  }
}
