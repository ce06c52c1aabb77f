package dev.waybill.systemtests.faults;

import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;

/** What an operator reads from and writes to {@code waybill.relay}. */
record RelayRow(Rig rig) {
  String installation() {
    return rig.database().text("SELECT installation FROM waybill.relay");
  }

  String positionTopic() {
    return "waybill.position." + installation();
  }

  String leader() {
    return rig.database().text("SELECT leader FROM waybill.relay");
  }

  /** Returns the reason that the relay gives, once its health check fails too. */
  String awaitHalt() {
    Wait.until("the relay to halt", this::isHalted);
    rig.relay().awaitDown();
    return rig.database().text("SELECT halted_because FROM waybill.relay");
  }

  boolean isHalted() {
    return rig.database().finds("SELECT FROM waybill.relay WHERE halted_because IS NOT NULL");
  }

  void resumeFrom(String where) {
    rig.database().execute("UPDATE waybill.relay SET resume_from = ?", where);
  }

  /** Two checkpoints, as the first may have been under way already. */
  void awaitCheckpoint() {
    for (int i = 0; i < 2; i++) {
      String last = rig.database().text("SELECT checkpoint_at FROM waybill.relay");
      Wait.until(
          "a checkpoint",
          () -> !rig.database().text("SELECT checkpoint_at FROM waybill.relay").equals(last));
    }
  }
}
