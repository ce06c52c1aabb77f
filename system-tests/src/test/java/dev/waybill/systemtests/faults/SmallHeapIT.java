package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.SharedServers;
import dev.waybill.store.OutboxTable;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Backlogs that the relay's heap could not hold. */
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
              .commit(connection ->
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
          .commit(connection -> {
            Bulk.BUNDLES.write(rig, connection, 4_500_000);
            Bulk.COPIED_ROWS.write(rig, connection, 500_000);
          });

      // A million at a time, so that no one wait runs out on a slow machine.
      for (int million = 0; million < 5; million++) {
        rig.audit().reader().readUntil("another million", reached(rig, million + 1));
      }
      rig.assertPromisesKept();
    }
  }

  /** The WAL carries them as hex, at twice their size. Half are found by a repair instead. */
  @Test
  void binaryRowsOfTheLargestSizeAreParkedWhole() {
    try (Rig rig = start("LargestRows")) {
      writeTenLargestRows(rig);
      rig.assertPromisesKept();
      rig.whileRelayIsAway(() -> {
        writeTenLargestRows(rig);
        rig.dropSlot();
      });

      rig.assertPromisesKept();
      String parkedWhole =
          """
          SELECT count(*) FROM waybill.held h JOIN waybill.held_event e USING (position)
          JOIN waybill.outbox o ON o.id = h.event_id
          WHERE h.status = 'parked' AND e.value = o.payload_binary
          """;
      assertThat(rig.database().number(parkedWhole)).isEqualTo(20);
    }
  }

  private static void writeTenLargestRows(Rig rig) {
    byte[] noise = new byte[10 * 1024 * 1024 - 100];
    new Random(1).nextBytes(noise);
    rig.database()
        .execute(
            """
            INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload_binary)
            SELECT gen_random_uuid(), 'scan', gen_random_uuid(), 'LargestScan', ?
            FROM generate_series(1, 10)
            """,
            (Object) noise);
  }

  private static BooleanSupplier reached(Rig rig, int millions) {
    return () -> rig.audit().received() >= millions * 1_000_000L;
  }

  private static Rig start(String name) {
    Rig rig = SharedRig.apart(name);
    rig.startRelay(rig.network(), rig.kafka(), List.of());
    rig.assertPromisesKept();
    return rig;
  }
}
