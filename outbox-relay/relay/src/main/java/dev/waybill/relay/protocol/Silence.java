package dev.waybill.relay.protocol;

import dev.waybill.relay.protocol.Source.Sender;

/**
 * Tells a dead feed from a slow one. A heartbeat is written every second, so a sender that keeps
 * waiting while nothing arrives is sending into a broken connection. One that works may only be
 * reading through other tables' WAL.
 */
final class Silence {
  private static final int MAX_IDLE_TICKS = 4;
  private static final int MAX_TICKS_TO_START = 60;

  private boolean senderSeen;
  private boolean heardSinceTick = true;
  private int idleTicks;

  void broken() {
    senderSeen = true;
    heardSinceTick = true;
    idleTicks = 0;
  }

  /** Throws once the feed is dead. */
  void tick(Source source) {
    if (!heardSinceTick) {
      Sender sender = source.sender();
      if (sender != Sender.ABSENT && !senderSeen) {
        senderSeen = true;
        idleTicks = 0;
      }
      if (sender != Sender.WORKING
          && ++idleTicks >= (senderSeen ? MAX_IDLE_TICKS : MAX_TICKS_TO_START)) {
        throw new IllegalStateException(
            "The connection that reads the outbox is silent, though the server has sent it all");
      }
    }
    heardSinceTick = false;
  }
}
