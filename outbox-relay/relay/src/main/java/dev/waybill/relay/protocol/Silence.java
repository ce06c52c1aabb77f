package dev.waybill.relay.protocol;

/**
 * Tells a dead stream from a slow one. A heartbeat is written every second, so a sender that keeps
 * waiting while nothing arrives is sending into a broken connection. One that works may only be
 * reading through other tables' WAL.
 */
final class Silence {
  private static final int MAX_WAITING = 4;
  private static final int MAX_ABSENT = 12;

  private int waiting;
  private int absent;

  void broken() {
    waiting = 0;
    absent = 0;
  }

  /** Called at each heartbeat before which nothing arrived. */
  void lasted(Source.Sender sender) {
    if ((sender == Source.Sender.WAITING && ++waiting >= MAX_WAITING)
        || (sender == Source.Sender.ABSENT && ++absent >= MAX_ABSENT)) {
      throw new IllegalStateException(
          "The replication connection is silent: the relay's heartbeats do not come through it");
    }
  }
}
