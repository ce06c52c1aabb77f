package dev.waybill.systemtests.bench;

import dev.waybill.servers.JavaProcess;
import dev.waybill.systemtests.harness.PlainRows;

/** Something that carries rows from an outbox table to Kafka. */
interface Carrier {
  /** What a peer is tuned for. Waybill runs on its defaults in both cases. */
  enum Goal {
    THROUGHPUT,
    LATENCY
  }

  /** Creates the table, and whatever must exist before the first row, such as a slot. */
  PlainRows install(Stage stage);

  /** The caller stops it. */
  JavaProcess start(Stage stage, Goal goal);
}
