package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.SharedServers;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Stopwatch;
import dev.waybill.systemtests.harness.Wait;
import dev.waybill.systemtests.harness.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SharedRig.class)
class RetentionIT {
  private static final String KEEP_NOTHING = "waybill.relay.retention=0s";
  private static final String STORED = "SELECT coalesce(sum(event_count), 0) FROM waybill.outbox";

  @Test
  void sentEventsAreKeptByDefault(Rig rig) {
    long before = rig.database().number("SELECT coalesce(max(seq), 0) FROM waybill.outbox");
    rig.write(Writer.BUNDLE, Keys.only(0));
    rig.write(Writer.COPY, Keys.only(0));
    rig.audit().assertExactlyOnce();
    new RelayRow(rig).awaitCheckpoint();

    assertThat(rig.database().texts("SELECT status FROM waybill.event WHERE seq > ?", before))
        .hasSize(28)
        .containsOnly("sent");
  }

  /** The slot is dropped, so the table holds the only copy while clean-up runs. */
  @Test
  @Tag("slow")
  void aMillionUnsentEventsOutliveTheirRetention() {
    KafkaServer kafka = SharedServers.kafka();
    try (Rig rig = SharedRig.apart("Expired")) {
      rig.startRelay(KEEP_NOTHING);
      rig.assertPromisesKept();
      awaitEmptyTable(rig);

      kafka.freeze();
      try {
        for (int i = 0; i < 10; i++) {
          Bulk shape = i == 5 ? Bulk.COPIED_ROWS : Bulk.BUNDLES;
          rig.database().commit(connection -> shape.write(rig, connection, 100_000));
        }
        rig.relay().awaitDown();
        assertThat(rig.database().number(STORED)).isEqualTo(1_000_000);
        rig.whileRelayIsAway(rig::dropSlot);
      } finally {
        kafka.thaw();
      }

      rig.assertPromisesKept();
      awaitEmptyTable(rig);
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"BUNDLES, 1000000", "COPIED_ROWS, 200000"})
  void cleanUpRemovesAllThatWasSentAndReportsItsPace(Bulk shape, int events) throws SQLException {
    try (Rig rig = SharedRig.apart("Pace" + shape)) {
      Duration writing;
      try (Connection connection = rig.database().begin()) {
        writing = shape.write(rig, connection, events);
        connection.commit();
      }
      rig.startRelay();
      rig.audit().assertExactlyOnce();
      rig.relay().close();

      String oldest = "SELECT min(seq) FROM waybill.outbox";
      long first = rig.database().number(oldest);
      rig.startRelay(KEEP_NOTHING);
      Wait.until(
          "clean-up to begin", () -> isDeleting(rig) || rig.database().number(oldest) != first);
      var cleaning = new Stopwatch();
      awaitEmptyTable(rig);

      Report.add(
          "Clean-up of " + shape + " beside one writer of them",
          "%,.0f against %,.0f events/s"
              .formatted(events / cleaning.seconds(), events * 1e9 / (double) writing.toNanos()));
      rig.assertPromisesKept();
    }
  }

  private static boolean isDeleting(Rig rig) {
    return rig.database()
        .finds(
            "SELECT FROM pg_locks WHERE relation = 'waybill.outbox'::regclass AND mode ="
                + " 'RowExclusiveLock'");
  }

  private static void awaitEmptyTable(Rig rig) {
    String newest = "SELECT max(seq) FROM waybill.outbox";
    Wait.until(
        "clean-up to empty the table",
        () -> rig.database().number(newest) == 0 && rig.database().number(STORED) == 0);
  }
}
