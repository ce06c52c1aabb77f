package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.store.OutboxTable;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Writer;
import java.sql.Connection;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class KillIT {
  private static final int KILLS = 4;

  @Test
  void repeatedKillsUnderWritersOfEveryKindHarmNoEvent() {
    try (Rig rig = SharedRig.apart("Kills")) {
      rig.writeSome();
      rig.startRelay();
      rig.audit().awaitDelivery(Keys.ALL);
      var random = new SplittableRandom(1);

      rig.underLoad(
          1,
          () -> {
            for (int kill = 0; kill < KILLS; kill++) {
              try (Connection committed = rig.database().begin();
                  Connection abandoned = rig.database().begin()) {
                Writer.MIXED.write(committed, rig.ledger(), Keys.only(Keys.QUIET.first()));
                Writer.MIXED.write(abandoned, rig.ledger(), Keys.only(Keys.QUIET.first() + 1));
                // Odd kills come while the relay is catching up, and even ones when it is level.
                if (kill % 2 == 0) {
                  rig.audit().awaitDelivery(Keys.BUSY);
                }
                rig.audit().awaitMore(random.nextInt(1, 500));
                rig.relay().killAndRestart();
                rig.audit().reader().readToEnd();
                rig.audit().awaitMore(1);
                Writer.SAVEPOINTS.write(committed, rig.ledger(), Keys.only(Keys.QUIET.first()));
                committed.commit();
              }
            }
          });

      rig.assertPromisesKept();
    }
  }

  @Test
  @Tag("slow")
  void killsInsideTheFirstRepairAndInsideOneTransactionHarmNoEvent() {
    try (Rig rig = SharedRig.apart("KillsInside")) {
      writeOneLargeTransaction(rig);
      rig.startRelay("waybill.relay.max-transaction-events=200");
      killPartWay(rig, 100_000);
      rig.audit().awaitDelivery(Keys.ALL);

      writeOneLargeTransaction(rig);
      killPartWay(rig, 200_000);

      rig.assertPromisesKept();
    }
  }

  private static void writeOneLargeTransaction(Rig rig) {
    rig.database()
        .commit(connection -> {
          PlainRows.OUTBOX.copy(connection, rig.ledger().raise(connection, Keys.ALL, 1_000));
          OutboxTable.append(connection, rig.ledger().raise(connection, Keys.ALL, 1_000));
        });
  }

  private static void killPartWay(Rig rig, long total) {
    rig.audit().awaitMore(10_000);
    rig.relay().process().kill();
    rig.audit().reader().readToEnd();
    assertThat(rig.audit().received()).as("events delivered at the kill").isLessThan(total);
    rig.relay().killAndRestart();
  }
}
