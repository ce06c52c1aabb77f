package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.PostgresServer;
import dev.waybill.systemtests.harness.Audit;
import dev.waybill.systemtests.harness.Findings.Kind;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** When Kafka cannot say what it has, the relay neither skips nor floods: it asks. */
@ExtendWith(SharedRig.class)
class PositionIT {
  @Test
  void aLostPositionTopicHaltsTheRelayUntilItIsToldWhereToResume(Rig rig) {
    var row = new RelayRow(rig);
    rig.whileRelayIsAway(() -> {
      new Brokers(rig).deleteTopic(row.positionTopic());
      rig.writeSome();
    });

    assertHaltsAndResumesExactly(rig);
  }

  @Test
  @Tag("slow")
  void withoutPositionOrSlotARepairCannotBeProvedCompleteSoTheRelayHalts(Rig rig) {
    rig.whileRelayIsAway(() -> {
      new Brokers(rig).deleteTopic(new RelayRow(rig).positionTopic());
      rig.dropSlot();
      rig.writeSome();
    });

    assertHaltsAndResumesExactly(rig);
  }

  @Test
  @Tag("slow")
  void aPositionTopicDeletedUnderTheLeaderIsNoticedAtTheNextEvent(Rig rig) {
    new Brokers(rig).deleteTopic(new RelayRow(rig).positionTopic());
    rig.writeSome();

    assertHaltsAndResumesExactly(rig);
  }

  @Test
  @Tag("slow")
  void strandedRecordsThatKafkaNoLongerHasHaltTheRelay(Rig rig) {
    rig.whileRelayIsAway(() -> {
      // What a leader leaves that dies between its fence and its resend.
      new Brokers(rig).fenceRelay();
      rig.database()
          .execute(
              """
              UPDATE waybill.relay
              SET stranded = '[{"topic": "deleted", "partition": 0, "from": 0, "to": 9}]'
              """);
      rig.writeSome();
    });

    assertThat(new RelayRow(rig).awaitHalt()).contains("without their marker");
    new RelayRow(rig).resumeFrom("checkpoint");
    rig.assertPromisesKept();
  }

  @Test
  void anotherDatabaseIsAFirstStart(Rig rig) {
    String installation = new RelayRow(rig).installation();
    rig.whileRelayIsAway(() -> {
      rig.replaceDatabase(() -> {
        PostgresServer other = rig.startPostgres("other");
        rig.install(other);
        return other;
      });
      rig.writeSome();
    });

    rig.assertPromisesKept();
    assertThat(new RelayRow(rig).installation()).isNotEqualTo(installation);
  }

  @Test
  @Tag("slow")
  void anotherClusterGetsNothingUntilTheOperatorAsksForEverything() {
    try (Rig rig = SharedRig.apart("Moved");
        KafkaServer other = KafkaServer.launch(rig.dir().resolve("other"), Map.of())) {
      rig.startRelay();
      rig.assertPromisesKept();
      rig.relay().close();
      rig.writeSome();
      other.awaitReady();
      Audit audit = rig.own(new Audit(rig.ledger(), rig::database, other.bootstrapServers()));
      rig.startRelay(rig.network(), other.bootstrapServers(), Rig.QUICK_START);

      assertThat(new RelayRow(rig).awaitHalt()).contains("waybill resume");
      audit.reader().readToEnd();
      assertThat(audit.received()).isZero();

      new RelayRow(rig).resumeFrom("beginning");
      rig.writeSome();
      audit.assertExactlyOnce();
    }
  }

  private static void assertHaltsAndResumesExactly(Rig rig) {
    var row = new RelayRow(rig);
    long before = rig.audit().received();
    assertThat(row.awaitHalt()).contains("waybill resume");
    rig.writeSome();
    assertThat(rig.audit().findings().counts()).containsOnlyKeys(Kind.LOST);
    assertThat(rig.audit().received()).isEqualTo(before);

    row.resumeFrom("checkpoint");

    rig.assertPromisesKept();
    Wait.until("the halt to be cleared", () -> !row.isHalted());
  }
}
