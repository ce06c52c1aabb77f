package dev.waybill.systemtests.soak;

import dev.waybill.servers.KafkaServer;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.RelayProcess;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.TcpProxy.Scope;
import dev.waybill.systemtests.harness.Writer;
import java.sql.Connection;
import java.sql.SQLException;

/** What the soak does to a rig. Each ends by itself, and the relays must recover unaided. */
enum Fault {
  KILL_RELAY,
  STOP_RELAY,
  FREEZE_RELAY,
  RESET_CONNECTIONS,
  BLACK_HOLE_CONNECTIONS,
  BLACK_HOLE_REPLICATION,
  CRASH_POSTGRES,
  RESTART_POSTGRES,
  KILL_KAFKA,
  FREEZE_KAFKA,
  DROP_SLOT,
  DROP_PUBLICATION,
  DELETE_ROWS,
  KILL_RELAY_IN_LONG_TRANSACTION;

  /**
   * Strikes, lets some time pass, and undoes what has to be undone.
   *
   * @param relay the one to strike, where the fault is of one relay
   */
  void strike(Rig rig, KafkaServer kafka, RelayProcess relay, Runnable aWhile) throws SQLException {
    switch (this) {
      case KILL_RELAY -> relay.killAndRestart();
      case STOP_RELAY -> between(relay.process()::stop, aWhile, relay::killAndRestart);
      case FREEZE_RELAY -> between(relay.process()::freeze, aWhile, relay.process()::thaw);
      case RESET_CONNECTIONS ->
          between(() -> rig.network().refuse(Scope.ALL), () -> {}, rig.network()::heal);
      case BLACK_HOLE_CONNECTIONS ->
          between(() -> rig.network().blackHole(Scope.ALL), aWhile, rig.network()::heal);
      case BLACK_HOLE_REPLICATION ->
          between(
              () -> rig.network().blackHole(Scope.REPLICATION), aWhile, rig.network()::admitNew);
      case CRASH_POSTGRES -> between(rig.postgres()::crash, aWhile, rig.postgres()::restart);
      case RESTART_POSTGRES -> rig.postgres().restart();
      case KILL_KAFKA -> between(kafka::kill, () -> {}, kafka::restart);
      case FREEZE_KAFKA -> between(kafka::freeze, aWhile, kafka::thaw);
      case DROP_SLOT -> rig.whileRelayIsAway(rig::dropSlot);
      case DROP_PUBLICATION -> rig.database().execute("DROP PUBLICATION IF EXISTS waybill");
      case DELETE_ROWS ->
          rig.database()
              .execute(
                  "DELETE FROM waybill.outbox WHERE seq > (SELECT max(seq) - 500 FROM"
                      + " waybill.outbox)");
      case KILL_RELAY_IN_LONG_TRANSACTION -> {
        try (Connection open = rig.database().begin()) {
          Writer.MIXED.write(open, rig.ledger(), Keys.QUIET);
          relay.killAndRestart();
          aWhile.run();
          open.commit();
        }
      }
    }
  }

  private static void between(Runnable begin, Runnable meanwhile, Runnable end) {
    begin.run();
    meanwhile.run();
    end.run();
  }
}
