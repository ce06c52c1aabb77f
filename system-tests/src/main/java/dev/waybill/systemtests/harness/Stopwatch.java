package dev.waybill.systemtests.harness;

import java.time.Duration;

/** Runs from its construction. */
public final class Stopwatch {
  private final long start = System.nanoTime();

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  public double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  public boolean passed(Duration duration) {
    return elapsed().compareTo(duration) > 0;
  }
}
