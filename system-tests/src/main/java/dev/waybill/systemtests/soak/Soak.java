package dev.waybill.systemtests.soak;

import dev.waybill.servers.KafkaServer;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.RelayProcess;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Stopwatch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code system-tests/soak}. */
@Command(
    name = "system-tests/soak",
    description =
        "Strikes two relays, PostgreSQL and Kafka with random faults under load. Exits with 0 only"
            + " if every event arrived once, in order and intact.")
public final class Soak implements Callable<Integer> {
  /** On both sides of the lease, so that some faults end a leader's term and some do not. */
  private static final int LONGEST_FAULT_MILLIS = 8_000;

  private static final int LONGEST_CALM_MILLIS = 3_000;

  @Parameters(arity = "0..1", paramLabel = "MINUTES", description = "Default: ${DEFAULT-VALUE}.")
  int minutes = 20;

  @Option(names = "--seed", description = "Repeats an earlier run's faults, though not its timing.")
  long seed = new Random().nextInt(1_000_000);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private int struck;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Soak()).execute(args));
  }

  @Override
  public Integer call() {
    if (minutes < 1) {
      System.err.println("MINUTES must be at least 1, but is " + minutes);
      return CommandLine.ExitCode.USAGE;
    }
    try (KafkaServer kafka = KafkaServer.start(Rig.directory("SoakBroker"));
        Rig rig = new Rig("Soak", kafka.bootstrapServers())) {
      System.out.println("Seed " + seed + ". Logs are in " + rig.dir());
      // With no retention, clean-up races every fault too.
      String keepNothing = "waybill.relay.retention=0s";
      List<RelayProcess> relays = List.of(rig.startRelay(keepNothing), rig.startRelay(keepNothing));
      relays.forEach(RelayProcess::awaitUp);

      rig.underLoad(seed, () -> strikeUntilTimeIsUp(rig, kafka, relays));

      relays.forEach(RelayProcess::awaitUp);
      rig.assertPromisesKept();
      System.out.printf(
          "%d faults, %,d events: %s%n", struck, rig.audit().received(), rig.audit().findings());
      return CommandLine.ExitCode.OK;
    } catch (AssertionError broken) {
      System.out.println("Failed with seed " + seed + ". " + broken.getMessage());
      return CommandLine.ExitCode.SOFTWARE;
    }
  }

  private void strikeUntilTimeIsUp(Rig rig, KafkaServer kafka, List<RelayProcess> relays)
      throws SQLException {
    var random = new Random(seed);
    List<Fault> deck = new ArrayList<>();
    for (var clock = new Stopwatch(); !clock.passed(Duration.ofMinutes(minutes)); struck++) {
      if (deck.isEmpty()) {
        deck.addAll(List.of(Fault.values()));
        Collections.shuffle(deck, random);
      }
      Fault fault = deck.remove(0);
      int lasts = random.nextInt(LONGEST_FAULT_MILLIS);
      System.out.printf(
          "%6.1f s %,10d events  %s%n", clock.seconds(), rig.audit().received(), fault);
      fault.strike(rig, kafka, choose(rig, relays, random), () -> readFor(rig, lasts));
      // One fault in three is followed by the next while the relays are still recovering.
      if (random.nextInt(3) > 0) {
        rig.audit().awaitDelivery(Keys.ALL);
      }
      readFor(rig, random.nextInt(LONGEST_CALM_MILLIS));
    }
  }

  /** Mostly the leader, whose name holds its process id. */
  private static RelayProcess choose(Rig rig, List<RelayProcess> relays, Random random) {
    RelayProcess any = relays.get(random.nextInt(relays.size()));
    boolean leaderWanted = random.nextBoolean();
    String leader = rig.database().text("SELECT leader FROM waybill.relay");
    return relays.stream()
        .filter(relay -> leaderWanted && leader.contains(Long.toString(relay.process().pid())))
        .findFirst()
        .orElse(any);
  }

  private static void readFor(Rig rig, int millis) {
    var clock = new Stopwatch();
    rig.audit().reader().readUntil("time to pass", () -> clock.passed(Duration.ofMillis(millis)));
  }
}
