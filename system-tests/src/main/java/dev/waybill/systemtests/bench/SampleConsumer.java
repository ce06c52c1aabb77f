package dev.waybill.systemtests.bench;

import static java.util.Objects.requireNonNull;

import dev.waybill.inbox.InboxKafkaCustomizer;
import dev.waybill.systemtests.harness.Wait;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;

/** What the shapes' handlers do: check each event, note when it came, and count it in a table. */
class SampleConsumer implements InboxKafkaCustomizer {
  static final Duration SLOW_CALL = Duration.ofMillis(5);

  private static final String STORED = "SELECT sum(events) FROM applied";

  private final JdbcTemplate jdbc;
  private final Samples samples;
  private final int[] ranks;
  private final long[] handledAt;
  private volatile int handled;
  private volatile @Nullable String fault;
  private volatile @Nullable Consumer<?, ?> client;
  private volatile long firstAt;
  private volatile double rebalancesAtFirst;

  SampleConsumer(JdbcTemplate jdbc, Samples samples) {
    this.jdbc = jdbc;
    this.samples = samples;
    ranks = new int[samples.shape().keys()];
    handledAt = new long[ranks.length];
    jdbc.execute("CREATE TABLE applied (key text PRIMARY KEY, events integer)");
  }

  @Override
  public void customize(String name, DefaultKafkaConsumerFactory<byte[], byte[]> factory) {
    factory.addListener(
        new ConsumerFactory.Listener<>() {
          @Override
          public void consumerAdded(String id, Consumer<byte[], byte[]> added) {
            client = added;
          }
        });
  }

  void applySlowly(Sample sample) {
    long end = System.nanoTime() + SLOW_CALL.toNanos();
    apply(List.of(sample));
    while (end - System.nanoTime() > 0) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }

  void apply(List<? extends Sample> batch) {
    note(batch);
    jdbc.update(
        """
        INSERT INTO applied AS a SELECT key, count(*) FROM unnest(?::text[]) key GROUP BY 1
        ON CONFLICT (key) DO UPDATE SET events = a.events + excluded.events
        """,
        (Object) batch.stream().map(sample -> sample.key).toArray(String[]::new));
  }

  /** Waits for the last commit, and returns the seconds since the first event was handled. */
  double await(Stage stage, int events) {
    Wait.until(
        events + " events to be applied in " + stage.name(),
        Wait.PATIENCE.plus(SLOW_CALL.multipliedBy(events)),
        () -> fault != null || (handled >= events && stage.database().number(STORED) >= events));
    double seconds = (System.nanoTime() - firstAt) / 1e9;
    if (rebalances() != rebalancesAtFirst) {
      throw new AssertionError(stage.name() + ": the consumer lost its partitions");
    }
    if (fault != null) {
      throw new AssertionError(stage.name() + ": " + fault);
    }
    stage.expect(events, STORED);
    return seconds;
  }

  /** The {@link System#nanoTime} of the call with this event, if it is the latest of its key. */
  long handledAt(int number) {
    return handledAt[samples.keyIndex(number)];
  }

  private synchronized void note(List<? extends Sample> batch) {
    long now = System.nanoTime();
    if (handled == 0) {
      firstAt = now;
      rebalancesAtFirst = rebalances();
    }
    for (Sample sample : batch) {
      int key = samples.keyIndex(sample.number);
      handledAt[key] = now;
      if (++ranks[key] != samples.rank(sample.number) || !samples.isIntact(sample)) {
        fault = "event " + sample.number + " reached its handler twice, out of order or altered";
      }
    }
    handled += batch.size();
  }

  private double rebalances() {
    return requireNonNull(client).metrics().values().stream()
        .filter(metric -> metric.metricName().name().equals("rebalance-total"))
        .mapToDouble(metric -> (double) metric.metricValue())
        .findFirst()
        .orElseThrow();
  }
}
