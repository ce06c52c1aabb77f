package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Deletes old processed ids and audit lines, a short transaction at a time. */
final class Pruner implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Pruner.class);
  private static final int ROWS_AT_A_TIME = 20_000;

  private final Duration retention;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("waybill-pruner-"));

  Pruner(InboxRuntime runtime, InboxProperties properties) {
    this.retention = properties.retention();
    long interval = properties.pruneInterval().toMillis();
    // The first run comes early, or a process that restarts often would never prune.
    long first = Math.min(interval, Duration.ofMinutes(1).toMillis());
    var _ =
        thread.scheduleWithFixedDelay(
            () -> runtime.all().forEach(each -> prune(each.consumer())),
            first,
            interval,
            TimeUnit.MILLISECONDS);
  }

  private void prune(InboxConsumer consumer) {
    var guard = new GuardTables(consumer.database());
    try {
      repeat(consumer, () -> consumer.processed().prune(retention, ROWS_AT_A_TIME));
      repeat(consumer, () -> guard.prune(consumer.name(), retention, ROWS_AT_A_TIME));
    } catch (RuntimeException e) {
      log.warn("Pruning for consumer '{}' failed, and is left to the next run", consumer.name(), e);
    }
  }

  private void repeat(InboxConsumer consumer, Supplier<Integer> delete) {
    int deleted;
    do {
      deleted = requireNonNull(consumer.database().transaction().execute(_ -> delete.get()));
    } while (deleted == ROWS_AT_A_TIME && !thread.isShutdown());
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
