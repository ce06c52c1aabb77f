package dev.waybill.inbox;

import dev.waybill.inbox.RetryPolicy.Verdict;
import dev.waybill.store.held.Delivery;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What new and held events have in common when their transaction fails. */
final class Failures {
  private static final Logger log = LoggerFactory.getLogger(Failures.class);

  private final InboxConsumer consumer;
  private final RetryPolicy policy;

  Failures(InboxConsumer consumer) {
    this.consumer = consumer;
    this.policy = new RetryPolicy(consumer.settings());
  }

  /**
   * Whether the batch was one event, which is to blame. If not, the window narrows. Rethrows an
   * outage.
   */
  boolean isolate(HandlerFailure failure, List<Received> batch, Window window) {
    if (policy.isOutage(failure.thrown())) {
      if (failure.inCall()) {
        // Probing with one event repeats the fewest effects outside the database.
        window.close();
      }
      throw failure;
    }
    window.failed(batch.indexOf(failure.suspects().getFirst()), failure.suspects().size());
    return batch.size() == 1;
  }

  /** Uses up an attempt of an event that is the first of its held key. */
  void record(Received event, HandlerFailure failure, int attempt) {
    Verdict verdict = policy.judge(failure.thrown(), attempt);
    consumer.held().fail(List.of(event.delivery().key()), verdict);
    consumer.tally().failures().increment();
    log.warn(
        "Consumer '{}' failed on {} at attempt {}, and {}",
        consumer.name(),
        event,
        attempt,
        verdict.retryAfter() == null ? "parks it" : "tries again in " + verdict.retryAfter(),
        Causes.redacted(failure.thrown()));
  }

  /** Parks events that no handler has seen, each the first of its held key. */
  void park(List<Delivery> deliveries, String problem) {
    consumer
        .held()
        .fail(deliveries.stream().map(Delivery::key).toList(), new Verdict(problem, null));
    log.warn(
        "Consumer '{}' parks {} event(s), starting with {}: {}",
        consumer.name(),
        deliveries.size(),
        deliveries.getFirst().message().id(),
        problem);
  }
}
