package dev.waybill.relay.protocol;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * PostgreSQL, as the leader sees it. Every call but those of the feeds goes through the session
 * that holds the leader's lock: it renews the lease, or throws if that is lost.
 */
public interface Source {

  /**
   * What the database remembers of the relay.
   *
   * @param relayed as of the last checkpoint
   * @param nextXid above every transaction id of the current run
   */
  record Memory(
      long positionNumber,
      long heldStamp,
      Transactions relayed,
      long run,
      long nextXid,
      boolean ledInThisRun,
      boolean rowsCopied,
      boolean stranded,
      boolean halted,
      ResumeFrom resumeFrom) {}

  /** An operator's answer to a halt. */
  enum ResumeFrom {
    NOT_ASKED,
    CHECKPOINT,
    BEGINNING
  }

  /** A transaction of the leader's, and those that had ended before it. */
  record Heartbeat(long xid, Transactions ended) {}

  /** What the server's side of the current feed is doing. */
  enum Sender {
    ABSENT,
    WAITING,
    WORKING
  }

  Memory memory();

  /** Where committed records are still to be sent again. */
  List<Span> stranded();

  void noteStranded(List<Span> spans);

  /** Those that are this database's, since other databases' relays may share a topic. */
  Set<EventRef> ownAmong(List<EventRef> events);

  /** Clears a halt whose cause has gone, and any answer to it. */
  void liftHalt();

  /** Records the new leader, clears any halt, and ends an earlier leader's stream. */
  void assumeLeadership();

  /** Why the slot might not deliver all that is still to relay; empty if it will. */
  Optional<String> doubt();

  /** Makes {@link #doubt} present until the next {@link #trust}. */
  void distrust();

  /** Sets {@link Memory#rowsCopied}, so that the next takeover halts. */
  void noteCopiedRows();

  /**
   * Makes the publication and a new slot.
   *
   * @return ended transactions, among them all that the new slot will not deliver
   */
  Transactions rebuildSlot();

  /** Trusts the slot that {@link #rebuildSlot} made. */
  void trust(long positionNumber);

  /** The rows of the begun transactions that the position does not cover, by row number. */
  Feed scan(Position.Begun begun, Transactions relayed);

  /** The WAL, from where the slot was last confirmed. */
  Feed stream();

  /** Records a committed position, and the LSN that is about to be confirmed, or 0. */
  void checkpoint(Position position, long lsn);

  /** Commits a transaction that will come through the stream, however idle the outbox is. */
  Heartbeat heartbeat();

  Sender sender();
}
