package dev.waybill.events;

import java.time.Clock;
import java.util.UUID;

/** The source of event ids. */
@FunctionalInterface
public interface EventIds {

  /** An id that no other event has. */
  UUID next();

  /** Version 7 UUIDs that rise within this JVM, even when the clock steps back. */
  static EventIds rising() {
    return RisingIds.SHARED;
  }

  /** Version 7 UUIDs from the given clock, each above the one before. */
  static EventIds rising(Clock clock) {
    return new RisingIds(clock);
  }
}
