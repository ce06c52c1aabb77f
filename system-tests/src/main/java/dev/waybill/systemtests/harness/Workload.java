package dev.waybill.systemtests.harness;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;

/** Concurrent writers of every kind on {@link Keys#BUSY}. They wait out a database's absence. */
public final class Workload implements AutoCloseable {
  private static final int WRITERS = 4;
  private static final List<Writer> KINDS = List.of(Writer.values());
  private static final Duration MEAN_PAUSE = Duration.ofMillis(25);

  private final CountDownLatch stopped = new CountDownLatch(1);
  private final ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
  private final List<Future<Boolean>> writers;

  Workload(Database database, Ledger ledger, long seed) {
    var seeds = new SplittableRandom(seed);
    writers =
        IntStream.range(0, WRITERS)
            .mapToObj(_ -> seeds.split())
            .map(random -> threads.submit(() -> keepWriting(database, ledger, random)))
            .toList();
  }

  /** Lets each writer finish its transaction. Throws if one had failed. */
  @Override
  public void close() {
    stopped.countDown();
    threads.shutdown();
    writers.forEach(it -> Failable.run(() -> it.get(Wait.PATIENCE.toSeconds(), TimeUnit.SECONDS)));
  }

  private boolean keepWriting(Database database, Ledger ledger, RandomGenerator random)
      throws SQLException, InterruptedException {
    while (pause(random)) {
      try (Connection connection = database.begin()) {
        do {
          Writer writer = KINDS.get(random.nextInt(KINDS.size()));
          writer.write(connection, ledger, Keys.BUSY.few(random));
          // Staying open for a while makes transactions commit in another order than they began.
          if (random.nextInt(4) == 0) {
            pause(random);
          }
          connection.commit();
        } while (pause(random));
      } catch (SQLException e) {
        if (!String.valueOf(e.getSQLState()).matches("08...|57P..")) {
          throw e;
        }
      }
    }
    return true;
  }

  private boolean pause(RandomGenerator random) throws InterruptedException {
    return !stopped.await(random.nextLong(2 * MEAN_PAUSE.toNanos()), TimeUnit.NANOSECONDS);
  }
}
