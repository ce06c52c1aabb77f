package dev.waybill.relay.protocol;

import dev.waybill.relay.protocol.Source.Memory;
import java.util.Optional;

/** Finds where a new leader starts, by holding Kafka's position against the database's memory. */
final class Takeover {
  private Takeover() {}

  static Position take(Source source, Broker broker, Holding holding) {
    broker.fence();
    // Also proves that the lock outlived the fencing. If not, the rightful leader was just fenced
    // and will take over again.
    Memory memory = source.memory();
    Optional<Position> stored = broker.readPosition();
    Position position = stored.orElse(Position.START);
    Optional<String> conflict = conflict(position, stored.isPresent(), memory);
    if (conflict.isEmpty()) {
      holding.settle(position.number());
    } else {
      position = resumeAsAsked(conflict.get(), position, memory);
      holding.settle(memory.positionNumber());
      source.distrust();
      // A crash before this commit leaves the halt and its answer standing; after it, neither.
      Publisher.commitAlone(broker, position);
    }
    holding.reroute();
    source.assumeLeadership();
    return position;
  }

  private static Optional<String> conflict(Position position, boolean found, Memory memory) {
    if (position.number() < memory.positionNumber()) {
      return Optional.of(
          "This database has relayed %d batches, but Kafka %s: the position topic was lost, or this is another cluster."
              .formatted(
                  memory.positionNumber(),
                  found ? "knows of only " + position.number() : "has no position for it"));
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
    long highest = Math.max(stored.number(), Math.max(memory.positionNumber(), memory.heldStamp()));
    return new Position(highest + 1, memory.heldStamp(), relayed, null);
  }
}
