package dev.waybill.systemtests.bench;

import com.zaxxer.hikari.HikariDataSource;
import dev.waybill.outbox.Outbox;
import dev.waybill.systemtests.harness.Stopwatch;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.springframework.transaction.support.TransactionTemplate;

/** Commits a shape's events through the starter. */
final class SampleWriter {
  /** Uneven, so that events meet the relay and the consumer at every point of their cycles. */
  private static final Duration APART = Duration.ofMillis(17);

  private final Outbox outbox;
  private final TransactionTemplate transactions;
  private final Samples samples;
  private final Shape shape;

  SampleWriter(
      Outbox outbox, TransactionTemplate transactions, HikariDataSource pool, Samples samples) {
    this.outbox = outbox;
    this.transactions = transactions;
    this.samples = samples;
    shape = samples.shape();
    pool.setMaximumPoolSize(Math.max(pool.getMaximumPoolSize(), shape.writers()));
  }

  double rate(int events) throws Exception {
    return rate(events, outbox::publishAll);
  }

  /** Events a second, from all the shape's writers at once. */
  double rate(int events, Consumer<List<Sample>> publish) throws Exception {
    List<Callable<Object>> writers =
        IntStream.range(0, shape.writers())
            .mapToObj(writer -> Executors.callable(() -> writeShare(writer, events, publish)))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(shape.writers());
    try {
      var stopwatch = new Stopwatch();
      for (Future<Object> writer : threads.invokeAll(writers)) {
        writer.get();
      }
      return events / stopwatch.seconds();
    } finally {
      threads.shutdownNow();
    }
  }

  /** Commits events singly, and returns the {@link System#nanoTime} of each call to commit. */
  long[] trickle(int first, int count) {
    long[] committedAt = new long[count];
    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      LockSupport.parkNanos(start + i * APART.toNanos() - System.nanoTime());
      int index = i;
      transactions.executeWithoutResult(_ -> {
        outbox.publish(samples.of(first + index));
        committedAt[index] = System.nanoTime();
      });
    }
    return committedAt;
  }

  private void writeShare(int writer, int events, Consumer<List<Sample>> publish) {
    int size = shape.perTransaction();
    for (int first = writer * size; first < events; first += shape.writers() * size) {
      List<Sample> chunk =
          IntStream.range(first, Math.min(events, first + size)).mapToObj(samples::of).toList();
      transactions.executeWithoutResult(_ -> publish.accept(chunk));
    }
  }
}
