package dev.waybill.systemtests.faults;

import static dev.waybill.systemtests.faults.Repairs.assertRepaired;

import dev.waybill.store.Sql;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Writer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedRig.class)
class PublicationIT {
  enum Change {
    DROPPED(
        "DROP PUBLICATION waybill",
        "CREATE PUBLICATION waybill FOR TABLE waybill.outbox WITH (publish = 'insert')"),
    TABLE_TAKEN_OUT(
        "ALTER PUBLICATION waybill DROP TABLE waybill.outbox",
        "ALTER PUBLICATION waybill ADD TABLE waybill.outbox"),
    INSERTS_LEFT_OUT(
        "ALTER PUBLICATION waybill SET (publish = 'delete')",
        "ALTER PUBLICATION waybill SET (publish = 'insert')"),
    ROWS_FILTERED(
        "ALTER PUBLICATION waybill SET TABLE waybill.outbox WHERE (seq % 2 = 0)",
        "ALTER PUBLICATION waybill SET TABLE waybill.outbox"),
    COLUMNS_LEFT_OUT(
        "ALTER PUBLICATION waybill SET TABLE waybill.outbox (id, aggregatetype, aggregateid, type,"
            + " run, xid, seq)",
        "ALTER PUBLICATION waybill SET TABLE waybill.outbox");

    private final String make;
    private final String undo;

    Change(String make, String undo) {
      this.make = make;
      this.undo = undo;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aChangeUnderARunningRelayIsRepaired(Change change, Rig rig) {
    assertRepaired(
        rig,
        "publication",
        () ->
            rig.underLoad(
                5,
                () -> {
                  rig.audit().awaitMore(200);
                  rig.database().execute(change.make);
                  rig.writeSome();
                  rig.audit().awaitDelivery(Keys.BUSY);
                }));
  }

  /** No other session ever sees the change, and the events after it flow as usual. */
  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aChangeThatIsUndoneAtOnceLosesAndReordersNothing(Change change, Rig rig) {
    rig.database()
        .commit(connection -> {
          Sql.execute(connection, change.make);
          Writer.MIXED.write(connection, rig.ledger(), Keys.BUSY);
          Sql.execute(connection, change.undo);
          Writer.MIXED.write(connection, rig.ledger(), Keys.BUSY);
        });
    rig.assertPromisesKept();
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aChangeThatComesAndGoesWhileTheRelayIsAwayIsRepaired(Change change, Rig rig) {
    assertRepaired(
        rig,
        "publication",
        () ->
            rig.whileRelayIsAway(() -> {
              rig.database().execute(change.make);
              rig.writeSome();
              rig.database().execute(change.undo);
              rig.writeSome();
            }));
  }
}
