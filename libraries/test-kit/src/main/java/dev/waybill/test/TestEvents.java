package dev.waybill.test;

import dev.waybill.events.Envelope;
import dev.waybill.store.Message;
import dev.waybill.test.WaybillTest.Delivery;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ListAssert;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The events of the running test: those written to the outbox since it began, by the application,
 * by its handlers or by {@link #send}. Autowire it into a {@link WaybillTest}.
 */
public final class TestEvents {
  private final OutboxAccess outbox;
  private final Deliveries deliveries;
  private final Delivery delivery;
  private volatile long lastHiddenRow;

  TestEvents(OutboxAccess outbox, Deliveries deliveries, Delivery delivery) {
    this.outbox = outbox;
    this.deliveries = deliveries;
    this.delivery = delivery;
  }

  /** The events of one type, in order, read back from their stored bytes. Does not wait. */
  public <T> List<Envelope<T>> published(Class<T> eventClass) {
    return outbox.eventsAfter(lastHiddenRow, eventClass);
  }

  /** Starts an assertion on the events of one type, without their envelopes. Does not wait. */
  public <T> ListAssert<T> assertPublished(Class<T> eventClass) {
    return Assertions.assertThat(published(eventClass).stream().map(Envelope::event).toList())
        .as("published %s events", eventClass.getSimpleName());
  }

  /** Fails if any event has been published, of whatever type. */
  public void assertNothingPublished() {
    Assertions.assertThat(outbox.messagesAfter(lastHiddenRow))
        .as("published events")
        .extracting(Message::type)
        .isEmpty();
  }

  /** Sends an event through Kafka as another service would. It commits at once. */
  public TestEvents send(Object event) {
    return send(outbox.types().keyOf(event), event);
  }

  /** Like {@link #send(Object)}, for a class that declares no key. */
  public TestEvents send(String key, Object event) {
    return send(key, event, Map.of());
  }

  /** Like {@link #send(String, Object)}, with headers. */
  public TestEvents send(String key, Object event, Map<String, String> headers) {
    outbox.write(key, event, headers);
    return this;
  }

  /**
   * Blocks until each event is in Kafka and every consumer that subscribes to it has committed its
   * handling, and likewise for the events that those handlers published.
   *
   * @throws AssertionError at once if an event is parked, or else after {@code
   *     waybill.test.timeout}; it names the events and the causes
   * @throws IllegalStateException inside a transaction, whose events cannot leave until it commits
   */
  public TestEvents awaitDelivery() {
    if (TransactionSynchronizationManager.isActualTransactionActive()) {
      throw new IllegalStateException(
          "Events leave only when their transaction commits, and this thread is still in one."
              + " Remove @Transactional from the test.");
    }
    deliveries.awaitAllAfter(lastHiddenRow);
    if (delivery == Delivery.HOSTILE) {
      deliveries.redeliverAll();
    }
    return this;
  }

  /** Hides the events so far, such as those of a test's set-up, from the other methods. */
  public void clear() {
    lastHiddenRow = outbox.lastRow();
  }
}
