package dev.waybill.systemtests.sweep;

import dev.waybill.systemtests.harness.Stopwatch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.function.FailableRunnable;

/** How long each thing took, and which failed. */
final class Timings {
  private static final double WORTH_REPEATING_SECONDS = 1;

  private record Row(String name, double first, List<Double> again) {}

  private final List<Row> rows = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();

  void once(String name, FailableRunnable<Exception> work) {
    time(name, 0, work);
  }

  /** What is quick is also done three times more, for the median. */
  void repeatedly(String name, FailableRunnable<Exception> work) {
    time(name, 3, work);
  }

  boolean allSucceeded() {
    return failures.isEmpty();
  }

  /** The slowest first. */
  void print() {
    System.out.printf("%n%9s %9s%n", "first ms", "again ms");
    rows.sort(Comparator.comparingDouble(Row::first).reversed());
    for (Row row : rows) {
      String again = row.again().isEmpty() ? "" : millis(row.again().get(row.again().size() / 2));
      System.out.printf("%9s %9s  %s%n", millis(row.first()), again, row.name());
    }
    failures.forEach(failure -> System.out.println("FAILED " + failure));
  }

  private void time(String name, int repeats, FailableRunnable<Exception> work) {
    try {
      double first = seconds(work);
      List<Double> again = new ArrayList<>();
      while (first < WORTH_REPEATING_SECONDS && again.size() < repeats) {
        again.add(seconds(work));
      }
      rows.add(new Row(name, first, again.stream().sorted().toList()));
    } catch (Exception e) {
      failures.add(name + ": " + e);
    }
  }

  private static double seconds(FailableRunnable<Exception> work) throws Exception {
    Stopwatch stopwatch = new Stopwatch();
    work.run();
    return stopwatch.seconds();
  }

  private static String millis(double seconds) {
    return String.format(Locale.ROOT, "%,.0f", seconds * 1000);
  }
}
