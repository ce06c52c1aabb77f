package dev.waybill.store.held;

import java.time.Duration;
import java.util.random.RandomGenerator;

/**
 * How long to wait before the next attempt. A multiplier of 1 gives a fixed delay.
 *
 * @param jitter the share of each delay, from 0 to 1, that is taken off at random
 */
public record Backoff(Duration initial, double multiplier, Duration max, double jitter) {
  public Backoff {
    if (initial.isNegative() || multiplier < 1 || max.compareTo(initial) < 0) {
      throw new IllegalArgumentException(
          "A back-off needs 0 <= initial <= max and a multiplier of at least 1, but has initial %s, max %s and multiplier %s"
              .formatted(initial, max, multiplier));
    }
    if (jitter < 0 || jitter > 1) {
      throw new IllegalArgumentException("A back-off's jitter is from 0 to 1, but is " + jitter);
    }
  }

  /** The delay after the given number of failures in a row, counted from 1. */
  public Duration after(int failures, RandomGenerator random) {
    double millis =
        Math.min((double) max.toMillis(), initial.toMillis() * Math.pow(multiplier, failures - 1));
    return Duration.ofMillis(Math.round(millis * (1 - jitter * random.nextDouble())));
  }
}
