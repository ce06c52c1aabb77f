package dev.waybill.systemtests.harness;

import java.util.random.RandomGenerator;

/** A range of the ledger's keys. */
public record Keys(int first, int count) {
  public static final Keys ALL = new Keys(0, 50);

  /** Those that a {@link Workload} writes. */
  public static final Keys BUSY = new Keys(0, 40);

  /** The rest, which a test can keep locked without stopping a workload. */
  public static final Keys QUIET = new Keys(40, 10);

  public static Keys only(int key) {
    return new Keys(key, 1);
  }

  /** A few neighbours among these, so that concurrent writers often want the same ones. */
  Keys few(RandomGenerator random) {
    int few = random.nextInt(1, Math.min(count, 4) + 1);
    return new Keys(first + random.nextInt(count - few + 1), few);
  }
}
