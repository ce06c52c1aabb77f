package dev.waybill.systemtests.faults;

import dev.waybill.store.Sql;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Writer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each statement strikes sent and unsent rows alike. Events arrive once, as first written. */
@ExtendWith(SharedRig.class)
class ChangedRowsIT {
  private static final List<String> CHANGES =
      List.of(
          "DELETE FROM waybill.outbox",
          "TRUNCATE waybill.outbox",
          "UPDATE waybill.outbox SET payload = '{}', aggregateid = 'other'");

  @Test
  void rowsChangedInTheirOwnTransactionArriveAsFirstWritten(Rig rig) {
    for (String change : CHANGES) {
      rig.database()
          .commit(connection -> {
            Writer.MIXED.write(connection, rig.ledger(), Keys.BUSY);
            Sql.execute(connection, change);
          });
    }
    rig.assertPromisesKept();
  }

  @Test
  void rowsChangedWhileUnsentArriveAsFirstWrittenEvenWithoutTheSlot(Rig rig) {
    rig.whileRelayIsAway(() -> {
      for (String change : CHANGES) {
        rig.writeSome();
        rig.database().execute(change);
      }
      rig.dropSlot();
    });
    rig.assertPromisesKept();
  }
}
