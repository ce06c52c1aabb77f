package dev.waybill.outbox;

import java.util.List;

/**
 * Takes the events that leave the process. The default writes them to the outbox table, and a bean
 * of this type replaces it. Only what a dispatcher does in the transaction is undone by a rollback.
 */
@FunctionalInterface
public interface EventDispatcher {

  /** Called inside the publisher's transaction, with events in order. Throwing rolls it back. */
  void dispatch(List<OutgoingEvent> events);
}
