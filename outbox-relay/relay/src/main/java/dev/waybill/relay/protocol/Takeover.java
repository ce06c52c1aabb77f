package dev.waybill.relay.protocol;

import dev.waybill.relay.protocol.Source.Memory;
import java.util.List;
import java.util.Optional;

/** Finds where a new leader starts, by holding Kafka's position against the database's memory. */
final class Takeover {
  private Takeover() {}

  /** The last stamp may be above the position's, if its Kafka transaction never committed. */
  record Start(Position position, long lastStamp) {}

  static Start take(Source source, Broker broker, Holding holding) {
    Memory before = source.memory();
    if (before.halted() && before.resumeFrom() == Source.ResumeFrom.NOT_ASKED) {
      // A halted relay must not keep fencing one that works, for a copy of this database.
      Optional<String> standing = conflict(broker.readPosition(), before);
      if (standing.isPresent()) {
        throw new Halt(standing.get());
      }
    }
    fence(source, broker);
    Optional<Position> stored = broker.readPosition();
    // Also proves that the lock outlived the fencing and the read. If it did not, the rightful
    // leader may just have been fenced, and will take over again.
    Memory memory = source.memory();
    Position position = stored.orElse(Position.START);
    Optional<String> conflict = conflict(stored, memory);
    if (conflict.isEmpty()) {
      if (memory.halted()) {
        // A halted relay reads before it fences, and could not get past a skipped marker below.
        source.liftHalt();
      }
      holding.settle(position.heldStamp());
      if (position.run() != memory.run()) {
        // Before the database records that this run has led.
        position = position.writtenBy(memory.run());
        Publisher.commitAlone(broker, position);
      }
    } else {
      position = resumeAsAsked(conflict.get(), position, memory);
      holding.settle(0);
      source.distrust();
      Publisher.commitAlone(broker, position);
      source.noteStranded(List.of());
      // Until the database has the new stamp, a crash leaves the halt and its answer standing.
      source.checkpoint(position, 0);
      holding.release(List.of(), position.heldStamp());
    }
    holding.reroute();
    source.assumeLeadership();
    return new Start(position, Math.max(position.heldStamp(), memory.heldStamp()));
  }

  /** No client can mark a commit, so what one has stranded is aborted and sent again. */
  private static void fence(Source source, Broker broker) {
    Broker.Last last = broker.last();
    if (last.outcome() == Broker.Outcome.COMMITTED) {
      // This also replaces the note of a leader that died just after its resend.
      source.noteStranded(last.unmarked());
    }
    // The read also proves that the lock is still held, as a late fence would hide a commit.
    if (!source.stranded().isEmpty() && last.outcome() == Broker.Outcome.OPEN) {
      // It may be a resend whose commit is on its way.
      throw new IllegalStateException("Kafka has yet to end an earlier leader's transaction");
    }
    broker.fence();
    List<Span> stranded = source.stranded();
    if (!stranded.isEmpty() && broker.resend(stranded, source::ownAmong)) {
      source.noteStranded(List.of());
    }
  }

  private static Optional<String> conflict(Optional<Position> stored, Memory memory) {
    Position position = stored.orElse(Position.START);
    if (memory.stranded()) {
      return Optional.of(
          "Kafka left committed records without their marker, and deleted them before they could be"
              + " sent again.");
    }
    if (position.number() < memory.positionNumber()) {
      return Optional.of(
          "This database has relayed %d batches, but Kafka %s: the position topic was lost, or this is another cluster."
              .formatted(
                  memory.positionNumber(),
                  stored.isPresent()
                      ? "knows of only " + position.number()
                      : "has no position for it"));
    }
    if (memory.ledInThisRun() && position.run() != memory.run()) {
      return Optional.of(
          "A relay of another copy of this database has used the position in Kafka. Stop it, and"
              + " give each copy a cluster of its own.");
    }
    if (memory.rowsCopied()
        || !position.relayed().byRun().keySet().containsAll(memory.relayed().byRun().keySet())) {
      return Optional.of(
          "Outbox rows were loaded from a dump or another table, and the position in Kafka does not"
              + " say whether they were sent.");
    }
    if (position.heldStamp() > memory.heldStamp()) {
      return Optional.of(
          "The database has gone back to before the relay last parked or released events, so it is"
              + " not known which of them Kafka has.");
    }
    if (position.relayed().in(memory.run()).end() > memory.nextXid()) {
      return Optional.of(
          "The database has gone back in time without a restart, and is using transaction ids"
              + " again.");
    }
    return Optional.empty();
  }

  private static Position resumeAsAsked(String conflict, Position stored, Memory memory) {
    Transactions relayed =
        switch (memory.resumeFrom()) {
          case NOT_ASKED -> throw new Halt(conflict);
          case CHECKPOINT -> memory.relayed();
          case BEGINNING -> Transactions.NONE;
        };
    return new Position(
        memory.run(),
        Math.max(stored.number(), memory.positionNumber()) + 1,
        Math.max(stored.heldStamp(), memory.heldStamp()) + 1,
        relayed,
        null);
  }
}
