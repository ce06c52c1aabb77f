package dev.waybill.outbox;

import dev.waybill.events.EventContext;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An event on its way to being published.
 *
 * @param context the one that it arose in, which may have closed by the time it is written
 * @param number puts the events of several aggregates back in the order in which they were raised
 */
record Raised(Object event, EventContext context, long number) {
  static final Comparator<Raised> IN_ORDER = Comparator.comparingLong(Raised::number);

  private static final AtomicLong LAST_NUMBER = new AtomicLong();

  static Raised now(Object event, EventContext context) {
    return new Raised(event, context, LAST_NUMBER.incrementAndGet());
  }

  static long lastNumber() {
    return LAST_NUMBER.get();
  }
}
