package dev.waybill.systemtests.bench;

import dev.waybill.store.OutboxEvent;
import dev.waybill.systemtests.bench.Carrier.Goal;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.Stopwatch;
import dev.waybill.systemtests.harness.TopicReader;
import dev.waybill.systemtests.harness.Wait;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * From the call to commit until a read_committed consumer has the event, at 1,000 transactions a
 * second. Three times as many go first, unmeasured: at this rate a JVM takes 20 s to warm up.
 */
final class Latency {
  private static final long NANOS_APART = 1_000_000;
  private static final int WRITERS = 8;

  private final Stage stage;
  private final PlainRows table;
  private final int events;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicLongArray committedAt;
  private final long[] receivedAt;
  private int received;

  private Latency(Stage stage, PlainRows table) {
    this.stage = stage;
    this.table = table;
    // Beyond that a key would recur, and these writers do not lock their keys.
    events = Math.min(Payslip.EMPLOYEES, stage.options().events / 50);
    committedAt = new AtomicLongArray(events);
    receivedAt = new long[events];
  }

  static Map<Figure, Double> of(Stage stage, Carrier carrier) throws Exception {
    var latency = new Latency(stage, carrier.install(stage));
    stage.settle();
    stage.own(carrier.start(stage, Goal.LATENCY));
    latency.run();
    Delivery.verify(stage, latency.events);
    long[] nanos =
        IntStream.range(latency.events * 3 / 4, latency.events)
            .mapToLong(number -> latency.receivedAt[number] - latency.committedAt.get(number))
            .sorted()
            .toArray();
    return Map.of(
        Figure.P50, nanos[nanos.length / 2] / 1e6,
        Figure.P99, nanos[nanos.length * 99 / 100] / 1e6);
  }

  private void run() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
    stage.own(threads::shutdownNow);
    try (var reader =
        new TopicReader(
            stage.kafka(),
            List.of(stage.topic()),
            record -> {
              receivedAt[Delivery.numberOf(record).orElseThrow()] = System.nanoTime();
              received++;
            })) {
      stage
          .database()
          .commit(connection -> table.insert(connection, event(next.getAndIncrement())));
      reader.readUntil("the first event", () -> received > 0);

      long start = System.nanoTime();
      List<Future<Long>> writers = new ArrayList<>();
      for (int i = 0; i < WRITERS; i++) {
        writers.add(threads.submit(() -> write(start)));
      }
      // Without the pauses of an await, which would be measured.
      for (var quiet = new Stopwatch(); received < events && !quiet.passed(Wait.PATIENCE); ) {
        quiet = reader.poll() ? new Stopwatch() : quiet;
      }
      for (Future<Long> writer : writers) {
        if (writer.get() - start > events * NANOS_APART * 11 / 10) {
          throw new IllegalStateException(
              "This machine could not commit 1,000 transactions a second in " + stage.name());
        }
      }
    }
  }

  /** Returns when it finished. */
  private long write(long start) throws SQLException {
    try (Connection connection = stage.database().begin()) {
      for (int number; (number = next.getAndIncrement()) < events; ) {
        List<OutboxEvent> event = event(number);
        LockSupport.parkNanos(start + number * NANOS_APART - System.nanoTime());
        table.insert(connection, event);
        committedAt.set(number, System.nanoTime());
        connection.commit();
      }
    }
    return System.nanoTime();
  }

  private static List<OutboxEvent> event(int number) {
    return List.of(Payslips.serialize(Payslip.of(number)));
  }
}
