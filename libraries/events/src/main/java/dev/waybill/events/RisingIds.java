package dev.waybill.events;

import java.security.SecureRandom;
import java.time.Clock;
import java.util.UUID;

/** RFC 9562's version 7: each millisecond starts at a random point and counts up from it. */
final class RisingIds implements EventIds {
  static final EventIds SHARED = new RisingIds(Clock.systemUTC());

  private static final long VERSION = 0x7000;
  private static final long VARIANT = 1L << 63;

  private final SecureRandom random = new SecureRandom();
  private final Clock clock;
  private long millis = Long.MIN_VALUE;
  private long high;
  private long low;

  RisingIds(Clock clock) {
    this.clock = clock;
  }

  @Override
  public synchronized UUID next() {
    long now = clock.millis();
    if (now > millis) {
      millis = now;
      high = now << 16 | VERSION | random.nextInt(1 << 12);
      // The counter's top bit starts clear, so it cannot run over into the variant.
      low = VARIANT | random.nextLong() >>> 3;
    }
    return new UUID(high, low++);
  }
}
