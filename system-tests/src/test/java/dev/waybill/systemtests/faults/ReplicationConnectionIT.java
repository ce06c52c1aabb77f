package dev.waybill.systemtests.faults;

import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.TcpProxy.Scope;
import dev.waybill.systemtests.harness.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The relay's other connections stay sound. The fault lasts until health has shown it. */
@ExtendWith(SharedRig.class)
class ReplicationConnectionIT {
  @Test
  void aResetFailsHealthAndTheRelayReconnects(Rig rig) {
    reconnect(rig, "reset", () -> rig.network().refuse(Scope.REPLICATION));
  }

  @Test
  void aBlackHoleFailsHealthAndTheRelayReconnects(Rig rig) {
    reconnect(rig, "black-holed", () -> rig.network().blackHole(Scope.REPLICATION));
  }

  private static void reconnect(Rig rig, String fault, Runnable strike) {
    rig.underLoad(
        8,
        () -> {
          rig.audit().awaitMore(500);
          Report.time(
              "Replication connection " + fault + ": publishing again",
              15,
              () -> {
                strike.run();
                rig.write(Writer.INSERT, Keys.QUIET);
                rig.relay().awaitDown();
                rig.network().admitNew();
                rig.audit().awaitDelivery(Keys.QUIET);
              });
        });
    rig.relay().awaitUp();
    rig.assertPromisesKept();
  }
}
