package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.servers.PostgresServer;
import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedRig.class)
class FailoverIT {
  enum Standby {
    /** It has commits that the relay never saw. */
    AHEAD_OF_KAFKA,
    /** Kafka has commits that it lacks, and it will use their LSNs and transaction ids again. */
    BEHIND_KAFKA
  }

  @ParameterizedTest
  @EnumSource
  void aPromotedStandbyWithoutTheSlotHasEachEventSentOnce(Standby state, Rig rig) {
    failOver(rig, startStandby(rig, "plain-" + state, Map.of("primary_slot_name", "")), state);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aPromotedStandbyWithAFailoverSlotHasEachEventSentOnce(Standby state, Rig rig) {
    Database primary = rig.database();
    assumeTrue(primary.number("SHOW server_version_num") >= 170_000, "Needs PostgreSQL 17");
    assertThat(primary.finds("SELECT FROM pg_replication_slots WHERE failover")).isTrue();
    primary.execute("SELECT pg_create_physical_replication_slot('standby', true)");
    var settings =
        Map.of(
            "primary_slot_name",
            "standby",
            "hot_standby_feedback",
            "on",
            "sync_replication_slots",
            "on");
    PostgresServer standby = startStandby(rig, "synced-" + state, settings);
    Database replica = rig.databaseOn(standby);
    Wait.until(
        "the slot to be copied to the standby",
        () -> {
          primary.execute("SELECT pg_log_standby_snapshot()");
          return replica.finds("SELECT FROM pg_replication_slots WHERE synced AND NOT temporary");
        });

    failOver(rig, standby, state);
  }

  private static PostgresServer startStandby(Rig rig, String name, Map<String, String> settings) {
    return rig.own(name, rig.postgres().startStandby(rig.dir().resolve(name), settings));
  }

  private static void failOver(Rig rig, PostgresServer standby, Standby state) {
    if (state == Standby.BEHIND_KAFKA) {
      LostCommits.suffer(
          rig,
          () -> {
            awaitReplay(rig, standby);
            standby.stop();
          },
          () -> {
            standby.restart();
            standby.promote();
            return standby;
          });
    } else {
      rig.writeSome();
      rig.whileRelayIsAway(() -> {
        rig.writeSome();
        awaitReplay(rig, standby);
        rig.postgres().crash();
        standby.promote();
        rig.switchTo(standby);
        rig.writeSome();
      });
      rig.assertPromisesKept();
    }
  }

  private static void awaitReplay(Rig rig, PostgresServer standby) {
    String written = rig.database().text("SELECT pg_current_wal_lsn()");
    Database replica = rig.databaseOn(standby);
    Wait.until(
        "the standby to catch up",
        () -> replica.finds("SELECT WHERE pg_last_wal_replay_lsn() >= ?::pg_lsn", written));
  }
}
