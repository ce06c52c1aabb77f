package dev.waybill.inbox;

import java.time.Duration;

/** A moment on the JVM's monotonic clock. */
record Deadline(long nanos) {

  static Deadline after(Duration duration) {
    return new Deadline(System.nanoTime() + duration.toNanos());
  }

  static Deadline now() {
    return after(Duration.ZERO);
  }

  boolean hasPassed() {
    return System.nanoTime() - nanos >= 0;
  }
}
