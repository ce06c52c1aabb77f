package dev.waybill.relay.protocol;

import dev.waybill.store.OutboxRow;
import org.jspecify.annotations.Nullable;

/**
 * Which outbox rows have been relayed: published, or held. Each Kafka transaction commits it with
 * its records. It names transactions rather than a place in the WAL, so the stream and the table
 * can both be read against it, and it stays true when the database's history changes.
 *
 * @param run the run of the database whose leader wrote it
 * @param number counts the Kafka transactions
 * @param heldStamp the stamp of the last one that held or released events
 * @param relayed the transactions that are relayed whole
 * @param begun those that are relayed in part
 */
public record Position(
    long run, long number, long heldStamp, Transactions relayed, @Nullable Begun begun) {
  static final Position START = new Position(0, 0, 0, Transactions.NONE, null);

  /**
   * Transactions whose rows are relayed up to a row number.
   *
   * @param repair whether they are being read from the table; if not, it is one from the stream
   */
  public record Begun(Transactions transactions, long throughSeq, boolean repair) {}

  boolean covers(OutboxRow row) {
    return relayed.wrote(row)
        || (begun != null && begun.transactions().wrote(row) && row.seq() <= begun.throughSeq());
  }

  Position beginRepair(Transactions transactions) {
    return new Position(run, number, heldStamp, relayed, new Begun(transactions, 0, true));
  }

  /** After a row that this does not cover. */
  Position after(OutboxRow row) {
    if (begun != null && begun.transactions().wrote(row)) {
      Begun further = new Begun(begun.transactions(), row.seq(), begun.repair());
      return new Position(run, number, heldStamp, relayed, further);
    }
    // The stream resends a begun transaction before any new one, unless a restore has lost it.
    Begun own = new Begun(Transactions.of(row.run(), XidSet.of(row.xid())), row.seq(), false);
    return new Position(run, number, heldStamp, finish().relayed(), own);
  }

  Position finish() {
    return begun == null
        ? this
        : new Position(run, number, heldStamp, relayed.union(begun.transactions()), null);
  }

  /**
   * After the commit of the transaction that wrote this row. Whatever had ended when the row was
   * written lies earlier in the WAL, so an unbroken stream has passed it. Adding that closes the
   * gaps left by transactions without events.
   */
  Position afterCommitOf(OutboxRow row) {
    if (relayed.wrote(row)) {
      return this;
    }
    XidSet ended =
        XidSet.endedAt(row.snapshot(), row.snapshot().length() >= OutboxRow.MAX_SNAPSHOT_LENGTH);
    Transactions passed = Transactions.of(row.run(), ended.union(XidSet.of(row.xid())));
    return new Position(run, number, heldStamp, relayed.union(passed), null);
  }

  /** After an unbroken stream has passed these transactions. */
  Position past(Transactions passed) {
    return new Position(run, number, heldStamp, relayed.union(passed), begun);
  }

  Position writtenBy(long nextRun) {
    return new Position(nextRun, number + 1, heldStamp, relayed, begun);
  }

  Position next(long stamp) {
    return new Position(run, number + 1, stamp, relayed, begun);
  }
}
