package dev.waybill.systemtests.sweep;

import dev.waybill.systemtests.harness.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Exits with 1 if anything that it timed failed. */
@Command(
    name = "system-tests/sweep",
    mixinStandardHelpOptions = true,
    description = "Runs the demo, then times every command, page and endpoint.")
public final class Sweep implements Callable<Integer> {
  private static final Duration IDLE_TIME = Duration.ofSeconds(10);

  @Parameters(arity = "0..1", paramLabel = "EMPLOYEES", description = "Default: ${DEFAULT-VALUE}.")
  int employees = 100;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description =
          "A demo that finished here is used again. Default: system-tests/target/sweep-EMPLOYEES.")
  @Nullable Path dataDir;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Sweep()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path dir =
        dataDir != null ? dataDir : Checkout.resolve("system-tests/target/sweep-" + employees);
    Timings timings = new Timings();
    try (Stack stack = new Stack(dir, employees)) {
      Subject subject = Subject.of(stack);
      new Requests(stack.addresses(), subject, timings).time();
      new Commands(stack, subject, timings).time();
      JsonNode summary = stack.summary();
      System.out.printf(
          Locale.ROOT,
          "%,d employees, %,d events: paid in %.1f s. Ready in %.1f s. The idle relay uses %.1f%%"
              + " of a core.%n",
          summary.required("payslips").asLong(),
          summary.required("events").asLong(),
          summary.required("seconds").asDouble(),
          stack.readySeconds(),
          100 * stack.relayLoad(IDLE_TIME));
    }
    timings.print();
    return timings.allSucceeded() ? 0 : 1;
  }
}
