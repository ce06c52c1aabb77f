package dev.waybill.relay.protocol;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.relay.protocol.World.Fault;
import dev.waybill.store.OutboxRow;
import dev.waybill.store.held.Delivery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The real leader, against thousands of seeded schedules of writers and faults. */
class SimulationTest {
  private static final int SCHEDULES = Integer.getInteger("waybill.schedules", 2000);

  @Test
  void everyCommittedEventArrivesOnceAndInOrderWithNoOperator() {
    Totals totals = play(EnumSet.range(Fault.CRASH, Fault.REFUSE), SimulationTest::assertExact);
    assertThat(totals.parks).isGreaterThan(SCHEDULES / 2);
    assertThat(totals.repairs).isGreaterThan(SCHEDULES);
  }

  @Test
  void theSameHoldsWhenKafkaSkipsMarkers() {
    Totals totals =
        play(EnumSet.range(Fault.CRASH, Fault.SKIP_MARKERS), SimulationTest::assertExact);
    assertThat(totals.stranded).isGreaterThan(SCHEDULES);
  }

  @Test
  void afterARestoreEveryEventThatTheDatabaseHoldsArrivesOnce() {
    play(
        EnumSet.complementOf(EnumSet.of(Fault.REFUSE, Fault.SKIP_MARKERS, Fault.LOSE_POSITION)),
        world -> {
          assertThat(world.halts).as("halts").isZero();
          assertThat(ids(world)).doesNotHaveDuplicates().containsAll(stored(world));
          assertInKeyOrder(world);
        });
  }

  @Test
  void nothingIsEverLostAndNothingRepeatsUnlessAnOperatorAnsweredAHalt() {
    Totals totals =
        play(
            EnumSet.complementOf(EnumSet.of(Fault.SKIP_MARKERS)),
            world -> {
              assertThat(ids(world)).containsAll(stored(world));
              if (world.halts == 0) {
                assertThat(ids(world)).doesNotHaveDuplicates();
                assertInKeyOrder(world);
              }
            });
    assertThat(totals.halts).isPositive();
  }

  private static final class Totals {
    int parks;
    int repairs;
    int halts;
    int events;
    int stranded;
  }

  private static Totals play(Set<Fault> faults, Consumer<World> promises) {
    Totals totals = new Totals();
    Set<Fault> struck = EnumSet.noneOf(Fault.class);
    for (int seed = 0; seed < SCHEDULES; seed++) {
      // Each schedule leaves some faults out, so that the rare ones are not drowned by the others.
      List<Fault> chosen = new ArrayList<>(faults);
      Collections.shuffle(chosen, new Random(seed));
      World world = new World(seed, EnumSet.copyOf(chosen.subList(0, 1 + seed % chosen.size())));
      world.play();
      try {
        promises.accept(world);
        assertThat(world.db.held).as("still held").isEmpty();
        assertThat(world.db.table).allMatch(world.db.relayed::wrote, "vouched for");
      } catch (AssertionError broken) {
        throw new AssertionError("Seed " + seed + ", with " + world.struck, broken);
      }
      struck.addAll(world.struck);
      totals.parks += world.parks;
      totals.repairs += world.repairs;
      totals.halts += world.halts;
      totals.stranded += world.stranded.size();
      totals.events += world.published.size();
    }
    assertThat(struck).isEqualTo(faults);
    assertThat(totals.events).isGreaterThan(10 * SCHEDULES);
    return totals;
  }

  private static void assertExact(World world) {
    assertThat(world.halts).as("halts").isZero();
    assertThat(ids(world)).containsExactlyInAnyOrderElementsOf(stored(world));
    assertInKeyOrder(world);
  }

  /** Writers lock their keys and draw rising ids, so ids rise in commit order within a key. */
  private static void assertInKeyOrder(World world) {
    world.published.stream()
        .collect(groupingBy(Delivery::key, mapping(d -> d.message().id(), toList())))
        .values()
        .forEach(ids -> assertThat(ids).as("one key's events").isSorted());
  }

  private static List<UUID> ids(World world) {
    return world.published.stream().map(delivery -> delivery.message().id()).toList();
  }

  private static List<UUID> stored(World world) {
    return world.db.table.stream().map(OutboxRow::id).toList();
  }
}
