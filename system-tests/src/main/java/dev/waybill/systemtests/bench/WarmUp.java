package dev.waybill.systemtests.bench;

import java.util.Collection;

/** Brings the servers to the state of ones in service, so that the first trial does not pay. */
final class WarmUp {
  private WarmUp() {}

  /** Compiles the broker's code, and gives PostgreSQL its buffers and WAL files to use again. */
  static void servers(Servers servers, Options options, Collection<Trial> trials) throws Exception {
    try (var stage = new Stage(servers, options, "warm_up")) {
      Drain.carryBundles(stage, options.events);
    }
    // Small transactions run other code in the broker.
    if (trials.contains(Trial.WAYBILL_LATENCY)) {
      try (var stage = new Stage(servers, options, "warm_up_latency")) {
        Trial.WAYBILL_LATENCY.run(stage);
      }
    }
  }
}
