package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.PostgresServer;
import dev.waybill.systemtests.harness.Rig;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedRig.class)
class RestoreIT {
  @Test
  @Tag("slow")
  void aBaseBackupHasEachEventSentOnce(Rig rig) {
    LostCommits.suffer(
        rig,
        () -> rig.postgres().copyTo(rig.dir().resolve("backup")),
        () -> rig.startPostgres("backup"));
  }

  /** It keeps the system identifier, the timeline and the slot. */
  @Test
  void aDiskCopyHasEachEventSentOnce(Rig rig) {
    LostCommits.suffer(
        rig,
        () -> {
          rig.postgres().stop();
          rig.postgres().copyTo(rig.dir().resolve("disk"));
          rig.postgres().restart();
        },
        () -> {
          PostgresServer copy = rig.startPostgres("disk");
          assertThat(rig.databaseOn(copy).finds("SELECT FROM pg_replication_slots")).isTrue();
          return copy;
        });
  }

  @Test
  void aDumpLoadedIntoANewClusterHasEachEventSentOnce(Rig rig) {
    var dump = new AtomicReference<Dump>();
    LostCommits.suffer(
        rig,
        () -> dump.set(Dump.of(rig.database())),
        () -> {
          PostgresServer fresh = rig.startPostgres("dump");
          dump.get().loadInto(rig.install(fresh));
          return fresh;
        });
  }
}
