package dev.waybill.systemtests.faults;

import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedRig.class)
class IdleOutboxIT {
  @Test
  void theSlotKeepsUpWithAnotherTable(Rig rig) {
    keepsUp(rig, rig.database(), "table");
  }

  @Test
  void theSlotKeepsUpWithAnotherDatabase(Rig rig) {
    keepsUp(rig, rig.own(new Database(rig.postgres().createDatabase("busy"))), "database");
  }

  private static void keepsUp(Rig rig, Database busy, String neighbour) {
    busy.execute("CREATE TABLE noise AS SELECT generate_series(1, 200000) AS number");
    String written = busy.text("SELECT pg_current_wal_lsn()");
    String passed = "SELECT FROM pg_replication_slots WHERE confirmed_flush_lsn >= ?::pg_lsn";

    Report.time(
        "Outbox idle, another " + neighbour + " busy: slot level",
        10,
        () ->
            Wait.until(
                "the slot to pass " + written,
                () -> {
                  busy.execute("INSERT INTO noise SELECT generate_series(1, 100)");
                  return rig.database().finds(passed, written);
                }));

    // WAL is released by restart_lsn, which moves only at the server's notes of open transactions.
    Wait.until(
        "the slot to release the WAL up to " + written,
        () -> {
          busy.execute("CHECKPOINT");
          return rig.database()
              .finds(passed.replace("confirmed_flush_lsn", "restart_lsn"), written);
        });
    busy.execute("DROP TABLE noise");
    rig.assertPromisesKept();
  }
}
