package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.RelayProcess;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.TcpProxy;
import dev.waybill.systemtests.harness.TcpProxy.Scope;
import dev.waybill.systemtests.harness.Writer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** That a deposed leader became a standby is shown by its taking over in the next step. */
class TakeoverIT {
  @Test
  void aStandbyTakesOverFromALeaderThatIsFrozenCutOffOrKilled() {
    try (Rig rig = SharedRig.apart("Takeover")) {
      RelayProcess first = rig.startRelay();
      rig.assertPromisesKept();
      TcpProxy secondsRoute = rig.own(new TcpProxy(rig.postgres().port()));
      RelayProcess second = rig.startRelay(secondsRoute, rig.kafka(), Rig.QUICK_START).awaitUp();

      rig.underLoad(
          2,
          () -> {
            takeOver(rig, "Leader frozen", 10, first.process()::freeze);
            first.process().thaw();
            rig.audit().awaitMore(2_000);
            first.awaitUp();

            takeOver(
                rig, "Leader cut off from PostgreSQL", 10, () -> secondsRoute.blackHole(Scope.ALL));
            secondsRoute.heal();
            rig.audit().awaitMore(2_000);
            second.awaitUp();

            takeOver(rig, "Leader killed", 3, first.process()::kill);
          });

      rig.assertPromisesKept();
    }
  }

  @Test
  @Tag("slow")
  void aStandbyTakesOverFromALeaderThatIsCutOffFromKafka() {
    try (var broker = new ProxiedBroker(Rig.directory("CutOffBroker"));
        Rig rig = new Rig("CutOff", broker.direct())) {
      RelayProcess first = rig.startRelay(rig.network(), broker.proxied(), Rig.QUICK_START);
      rig.assertPromisesKept();
      RelayProcess second = rig.startRelay().awaitUp();

      rig.underLoad(
          3,
          () -> {
            takeOver(
                rig, "Leader cut off from Kafka", 10, () -> broker.proxy().blackHole(Scope.ALL));
            // The requests that it had sent into the black hole now reach the broker.
            broker.proxy().heal();
            rig.audit().awaitMore(2_000);
            first.awaitUp();

            takeOver(rig, "Leader killed, old leader back", 3, second.process()::kill);
          });

      rig.assertPromisesKept();
    }
  }

  private static void takeOver(Rig rig, String fault, int goalSeconds, Runnable strike) {
    rig.audit().awaitDelivery(Keys.BUSY);
    String oldLeader = new RelayRow(rig).leader();
    Report.time(
        fault + ": standby publishing",
        goalSeconds,
        () -> {
          strike.run();
          rig.write(Writer.INSERT, Keys.QUIET);
          rig.audit().awaitDelivery(Keys.QUIET);
        });
    assertThat(new RelayRow(rig).leader()).isNotEmpty().isNotEqualTo(oldLeader);
  }
}
