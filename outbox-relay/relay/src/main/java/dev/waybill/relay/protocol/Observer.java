package dev.waybill.relay.protocol;

import java.time.Instant;

/** Hears what a leader does, and tells it the time and when to stop. */
public interface Observer {

  long nanoTime();

  boolean stopping();

  void repairing(String cause);

  /** Something came from a feed, and is now committed to Kafka. */
  void advanced();

  /** Everything that PostgreSQL committed up to this time is relayed. */
  void reached(Instant commitTime);

  void published(int events);

  void parked(int events, String cause);
}
