package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.Rig;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each Kafka transaction raises the producer's 16-bit epoch, until it is given a new id. */
@Tag("slow")
class EpochRollOverIT {
  private static final int FIRST_KILL = Short.MAX_VALUE - 30;
  private static final int EVENTS_BETWEEN_KILLS = 15;

  @Test
  void killsAroundTheRollOverHarmNoEvent() {
    try (Rig rig = SharedRig.apart("Epochs")) {
      var brokers = new Brokers(rig);
      rig.startRelay(
          rig.network(), rig.kafka(), List.of("-Dwaybill.relay.max-transaction-events=1"));
      send(rig, 1);
      long firstProducer = brokers.relayProducer().producerId();

      for (int left; (left = FIRST_KILL - brokers.relayProducer().producerEpoch()) > 0; ) {
        // Checkpoints use up epochs too, so each step covers only part of the way.
        send(rig, Math.min(2_000, left / 2 + 1));
        assertThat(brokers.relayProducer().producerId()).isEqualTo(firstProducer);
      }
      boolean rolledOver;
      do {
        rolledOver = brokers.relayProducer().producerId() != firstProducer;
        write(rig, EVENTS_BETWEEN_KILLS);
        rig.audit().awaitMore(1);
        rig.relay().killAndRestart();
        send(rig, 1);
      } while (!rolledOver);
      send(rig, 500);

      rig.assertPromisesKept();
      assertThat(rig.database().number("SELECT position_number FROM waybill.relay"))
          .as("Kafka transactions")
          .isGreaterThan(33_000);
    }
  }

  private static void send(Rig rig, int events) {
    write(rig, events);
    rig.audit().awaitDelivery(Keys.ALL);
  }

  private static void write(Rig rig, int events) {
    rig.database()
        .commit(connection ->
            PlainRows.OUTBOX.copy(
                connection, rig.ledger().raise(connection, Keys.only(0), events)));
  }
}
