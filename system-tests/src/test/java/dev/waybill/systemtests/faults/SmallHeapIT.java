package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.SharedServers;
import dev.waybill.store.OutboxTable;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each backlog is several times the relay's heap. */
@Tag("slow")
class SmallHeapIT {
  @Test
  void twoThousandEventsOf500KilobytesWaitForAPausedBroker() {
    KafkaServer kafka = SharedServers.kafka();
    try (Rig rig = start("LargeEvents")) {
      kafka.freeze();
      try {
        for (int written = 0; written < 2_000; written += Keys.ALL.count()) {
          rig.database()
              .commit(
                  connection ->
                      OutboxTable.append(
                          connection, rig.ledger().raise(connection, Keys.ALL, 1, 500_000)));
        }
        rig.relay().awaitDown();
      } finally {
        kafka.thaw();
      }

      rig.assertPromisesKept();
    }
  }

  @Test
  void oneTransactionOfFiveMillionEventsArrives() {
    try (Rig rig = start("LargeTransaction")) {
      rig.database()
          .commit(
              connection -> {
                Bulk.BUNDLES.write(rig, connection, 4_500_000);
                Bulk.COPIED_ROWS.write(rig, connection, 500_000);
              });

      rig.assertPromisesKept();
      assertThat(rig.audit().received()).isGreaterThan(5_000_000);
    }
  }

  private static Rig start(String name) {
    Rig rig = SharedRig.apart(name);
    rig.startRelay(rig.network(), rig.kafka(), List.of());
    rig.assertPromisesKept();
    return rig;
  }
}
