package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.systemtests.harness.Rig;

/** What the tests of the repair from the table have in common. */
final class Repairs {
  private Repairs() {}

  /** The relay must name the cause of the harm in its log, and keep every promise. */
  static void assertRepaired(Rig rig, String causePattern, Runnable harm) {
    int logged = rig.relay().log().length();
    harm.run();
    rig.assertPromisesKept();
    assertThat(rig.relay().log().substring(logged).lines())
        .filteredOn(line -> line.contains("Repairing from the outbox table"))
        .anySatisfy(line -> assertThat(line).containsPattern(causePattern));
  }

  static String slot(Rig rig) {
    return rig.database()
        .text("SELECT slot_name FROM pg_replication_slots WHERE slot_name LIKE 'waybill%'");
  }
}
