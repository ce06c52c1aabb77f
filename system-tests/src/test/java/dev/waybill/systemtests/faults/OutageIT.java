package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.ChildProcess;
import dev.waybill.servers.KafkaCluster;
import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.SharedServers;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Stopwatch;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedRig.class)
class OutageIT {
  private final KafkaServer kafka = SharedServers.kafka();

  @Test
  void theRelayWaitsOutACrashOfPostgres(Rig rig) {
    survive(rig, rig.postgres()::crash, rig.postgres()::restart);
  }

  @Test
  void theRelayDoesNotHoldUpACleanShutdownOfPostgres(Rig rig) {
    survive(rig, () -> shutDownCleanly(rig, "under load"), rig.postgres()::restart);
  }

  /** The relay then cannot confirm the last WAL, which is what a shutdown waits for. */
  @Test
  @Tag("slow")
  void norDoesItWhileKafkaIsFrozen(Rig rig) {
    kafka.freeze();
    try {
      rig.writeSome();
      shutDownCleanly(rig, "with Kafka frozen");
    } finally {
      kafka.thaw();
    }
    rig.postgres().restart();
    rig.assertPromisesKept();
  }

  @Test
  void theRelayWaitsOutACrashOfKafka(Rig rig) {
    survive(rig, kafka::kill, kafka::restart);
  }

  @Test
  @Tag("slow")
  void theRelayWaitsOutARestartOfKafka(Rig rig) {
    survive(rig, kafka::stop, kafka::restart);
  }

  @Test
  @Tag("slow")
  void relaysThatStartBeforeTheServersWaitWithFixedOrExponentialBackoff() {
    try (Rig fixed = SharedRig.apart("EarlyFixed");
        Rig growing = SharedRig.apart("EarlyGrowing")) {
      var rigs = List.of(fixed, growing);
      rigs.forEach(Rig::writeSome);
      rigs.forEach(rig -> rig.postgres().stop());
      kafka.kill();
      try {
        fixed.startRelay("waybill.relay.backoff.initial=1s", "waybill.relay.backoff.multiplier=1");
        growing.startRelay();
        rigs.forEach(rig -> rig.relay().awaitDown());
        // One of them meets its database first, and the other its broker.
        fixed.postgres().restart();
      } finally {
        kafka.restart();
      }
      growing.postgres().restart();
      rigs.forEach(Rig::assertPromisesKept);
    }
  }

  @Test
  @Tag("slow")
  void threeBrokersLoseTheRelaysTransactionCoordinator() {
    try (KafkaCluster cluster = KafkaCluster.start(Rig.directory("Brokers"));
        Rig rig = new Rig("Cluster", cluster.bootstrapServers())) {
      rig.startRelay();
      rig.assertPromisesKept();
      KafkaServer coordinator = cluster.broker(new Brokers(rig).relayProducer().coordinatorId());

      rig.underLoad(
          7,
          () -> {
            rig.audit().awaitMore(1_000);
            coordinator.kill();
            rig.writeSome();
            rig.audit().awaitDelivery(Keys.BUSY);
          });

      rig.assertPromisesKept();
    }
  }

  private static void survive(Rig rig, Runnable stop, Runnable start) {
    rig.underLoad(
        6,
        () -> {
          rig.audit().awaitMore(500);
          try {
            stop.run();
            rig.relay().awaitDown();
          } finally {
            start.run();
          }
          rig.audit().awaitDelivery(Keys.BUSY);
        });
    rig.assertPromisesKept();
  }

  /** A server that does not stop in time is told to stop immediately, and logs that. */
  private static void shutDownCleanly(Rig rig, String when) {
    ChildProcess server = rig.postgres().process();
    var stopwatch = new Stopwatch();
    rig.postgres().stop();
    Report.add("Clean PostgreSQL shutdown " + when, "%.1f s".formatted(stopwatch.seconds()));
    assertThat(server.output())
        .contains("database system is shut down")
        .doesNotContain("immediate shutdown");
  }
}
