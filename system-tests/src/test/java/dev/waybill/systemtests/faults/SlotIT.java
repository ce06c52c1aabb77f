package dev.waybill.systemtests.faults;

import static dev.waybill.systemtests.faults.Repairs.assertRepaired;
import static dev.waybill.systemtests.faults.Repairs.slot;

import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import dev.waybill.systemtests.harness.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Writers run throughout, so the last events before each fault are in Kafka but in no checkpoint.
 */
@ExtendWith(SharedRig.class)
class SlotIT {
  @Test
  void aDroppedSlotIsRepaired(Rig rig) {
    assertRepairedWithBacklog(rig, "slot is missing", rig::dropSlot);
  }

  @Test
  void aRecreatedSlotIsRepaired(Rig rig) {
    assertRepairedWithBacklog(
        rig,
        "recreated",
        () -> {
          String slot = slot(rig);
          rig.dropSlot();
          rig.database().execute("SELECT pg_create_logical_replication_slot(?, 'pgoutput')", slot);
        });
  }

  @Test
  void aSlotThatSomeoneAdvancedIsRepaired(Rig rig) {
    String advance = "SELECT pg_replication_slot_advance(?, pg_current_wal_lsn())";
    assertRepairedWithBacklog(rig, "advanced", () -> rig.database().execute(advance, slot(rig)));
  }

  @Test
  void anInvalidatedSlotIsRepaired(Rig rig) {
    assertRepairedWithBacklog(rig, "invalidated", () -> invalidateSlot(rig.database()));
  }

  @Test
  void aTransactionThatIsOpenWhileTheSlotIsMadeAgainArrivesOnce(Rig rig) throws SQLException {
    try (Connection open = rig.database().begin()) {
      Writer.MIXED.write(open, rig.ledger(), Keys.QUIET);
      rig.assertPromisesKept();
      rig.whileRelayIsAway(rig::dropSlot);
      rig.writeSome();
      String waiting = "SELECT FROM pg_stat_activity WHERE wait_event = 'transactionid'";
      Wait.until("the new slot to wait for the writer", () -> rig.database().finds(waiting));
      Writer.MIXED.write(open, rig.ledger(), Keys.QUIET);
      open.commit();
    }
    rig.assertPromisesKept();
  }

  private static void assertRepairedWithBacklog(Rig rig, String cause, Runnable harm) {
    Runnable awayAndHarmed =
        () ->
            rig.underLoad(
                4,
                () -> {
                  rig.audit().awaitMore(500);
                  rig.whileRelayIsAway(() -> {
                    rig.writeSome();
                    harm.run();
                    rig.writeSome();
                  });
                  rig.audit().awaitDelivery(Keys.BUSY);
                });
    assertRepaired(rig, cause, awayAndHarmed);
  }

  private static void invalidateSlot(Database database) {
    database.execute("ALTER SYSTEM SET max_slot_wal_keep_size = 0");
    database.execute("SELECT pg_reload_conf()");
    Wait.until(
        "the slot to lose its WAL",
        () -> {
          database.execute("SELECT pg_switch_wal()");
          database.execute("CHECKPOINT");
          return database.finds("SELECT FROM pg_replication_slots WHERE wal_status = 'lost'");
        });
    database.execute("ALTER SYSTEM RESET max_slot_wal_keep_size");
    database.execute("SELECT pg_reload_conf()");
  }
}
