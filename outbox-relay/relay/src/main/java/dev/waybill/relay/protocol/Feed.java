package dev.waybill.relay.protocol;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Outbox rows, from the WAL or from the table. */
public interface Feed extends AutoCloseable {

  /** Returns null if nothing came in time, and throws if the feed has failed. */
  @Nullable Change poll(Duration timeout);

  /** Lets the slot give up the WAL before this LSN. */
  default void confirm(long lsn) {}

  @Override
  void close();
}
