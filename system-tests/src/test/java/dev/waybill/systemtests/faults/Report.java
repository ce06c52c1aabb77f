package dev.waybill.systemtests.faults;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.waybill.systemtests.harness.Checkout;
import dev.waybill.systemtests.harness.Stopwatch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.function.Failable;

/** Times depend on the machine, so they are written down beside their goals and never asserted. */
final class Report {
  private static final Path FILE = Checkout.resolve("system-tests/target/faults/report.txt");

  static {
    Failable.run(() -> Files.deleteIfExists(FILE));
  }

  private Report() {}

  static void time(String what, int goalSeconds, Runnable waiting) {
    var stopwatch = new Stopwatch();
    waiting.run();
    add(what, "%.1f s (goal %d s)".formatted(stopwatch.seconds(), goalSeconds));
  }

  static void add(String what, String figure) {
    String line = "%-62s %s%n".formatted(what, figure);
    Failable.run(() -> Files.writeString(FILE, line, CREATE, APPEND));
  }
}
