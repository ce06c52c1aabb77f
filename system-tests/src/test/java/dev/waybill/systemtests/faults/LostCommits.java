package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.PostgresServer;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Writer;
import java.util.function.Supplier;

/** The story of a database that goes back in time, to before commits that Kafka already has. */
final class LostCommits {
  private static final String NEWEST_XID = "SELECT max(xid) FROM waybill.outbox";

  private LostCommits() {}

  /**
   * The copy holds events that were unsent then and are sent later, which must not come twice. New
   * events then reuse the transaction ids and LSNs of lost ones, and must not be skipped.
   */
  static void suffer(Rig rig, Runnable takeCopy, Supplier<PostgresServer> startCopy) {
    rig.whileRelayIsAway(() -> {
      rig.writeSome();
      takeCopy.run();
    });
    // Enough of them for the ids to overlap, whatever starting the copy uses up.
    for (int i = 0; i < 100; i++) {
      rig.write(Writer.INSERT, Keys.only(0));
    }
    rig.assertPromisesKept();
    long newestLost = rig.database().number(NEWEST_XID);

    rig.whileRelayIsAway(() -> {
      rig.replaceDatabase(startCopy);
      rig.write(Writer.INSERT, Keys.BUSY);
      assertThat(rig.database().number(NEWEST_XID + " WHERE run = waybill.current_run()"))
          .as("a reused transaction id")
          .isBetween(1L, newestLost);
      for (int i = 0; i < 3; i++) {
        rig.writeSome();
      }
    });
    rig.assertPromisesKept();
  }
}
