package dev.waybill.relay.protocol;

import dev.waybill.store.OutboxRow;
import java.time.Instant;

/** What a {@link Feed} delivers. */
public sealed interface Change {

  /**
   * An outbox row.
   *
   * @param copied whether the row names a transaction other than the one that inserted it, as when
   *     a dump is loaded into a live table
   */
  record Row(OutboxRow row, boolean copied) implements Change {}

  /** The end of a transaction in the stream, with or without rows. It has an id's low 32 bits. */
  record Commit(int xid, long endLsn, Instant time) implements Change {}

  /** A scan of the table has no more rows. */
  record End() implements Change {}
}
