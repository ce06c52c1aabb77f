package dev.waybill.systemtests.bench;

import dev.waybill.servers.JavaProcess;
import dev.waybill.systemtests.bench.Carrier.Goal;
import dev.waybill.systemtests.harness.Stopwatch;
import dev.waybill.systemtests.harness.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One shape's events are written, then drained, then applied, and each step is timed alone. */
final class ShapeTrial {
  private static final int TRICKLE = 250;
  private static final int TRICKLE_WARM_UP = 50;
  private static final Duration SETTLING = Duration.ofSeconds(3);
  private static final Duration IDLING = Duration.ofSeconds(10);

  private final Stage stage;
  private final Shape shape;
  private final Samples samples;
  private final int events;
  private final List<String> notes = new ArrayList<>();

  /** Events a second, and what else was measured. */
  record Rates(int events, double write, double drain, double apply, List<String> notes) {}

  ShapeTrial(Stage stage, Shape shape) {
    this.stage = stage;
    this.shape = shape;
    samples = new Samples(shape);
    events = shape.events(stage.options());
  }

  /** Only the rates, which is all that a warm-up needs, unless {@code inFull}. */
  Rates run(boolean inFull) throws Exception {
    var carrier = new WaybillRelay();
    carrier.install(stage);
    double write = write();
    stage.settle();
    JavaProcess relay = stage.own(carrier.start(stage, Goal.THROUGHPUT));
    double drain = drain(relay);
    double apply = apply(inFull && shape.timesLatency());
    if (inFull && shape == Shape.BASELINE) {
      notes.add(
          String.format(Locale.ROOT, "idle relay %.1f%% of a core", 100 * shareOfACore(relay)));
    }
    return new Rates(events, write, drain, apply, notes);
  }

  private double write() throws Exception {
    Class<?>[] beans =
        shape == Shape.JPA
            ? new Class<?>[] {SampleWriter.class, Accounts.class, Accounts.Jpa.class}
            : new Class<?>[] {SampleWriter.class};
    try (var context = Application.start(stage, List.of(samples), beans)) {
      SampleWriter writer = context.getBean(SampleWriter.class);
      if (shape != Shape.JPA) {
        return writer.rate(events);
      }
      Accounts accounts = context.getBean(Accounts.class);
      // Hibernate's warm-up would otherwise be laid at the door of whichever went first.
      writer.rate(events / 2, accounts::enterSilently);
      stage.settle();
      double rate = writer.rate(events, accounts::enter);
      stage.settle();
      notes.add(
          String.format(
              Locale.ROOT,
              "%,.0f changes/s with no event raised",
              writer.rate(events, accounts::enterSilently)));
      return rate;
    }
  }

  /** The relay stamps each record as it sends it, so no reader has to compete with it. */
  private double drain(JavaProcess relay) {
    long last = stage.database().number("SELECT max(xid) FROM waybill.outbox");
    Wait.until(
        "the backlog to drain; see " + relay.log(),
        Wait.PATIENCE.plus(Duration.ofSeconds(events / 10_000)),
        () -> stage.database().finds("SELECT FROM waybill.relayed WHERE xids @> ?", last));
    List<String> topics =
        IntStream.range(0, shape.types())
            .mapToObj(type -> stage.topicPrefix() + SampleTypes.name(type))
            .toList();
    long[] sentAt =
        Delivery.verify(stage, topics, events, samples::written, samples.committed(events))
            .sorted()
            .toArray();
    if (shape == Shape.TYPES) {
      // The first half waits for the broker to make the partitions.
      notes.add(
          String.format(Locale.ROOT, "second half drained at %,.0f/s", rate(sentAt, events / 2)));
    }
    return rate(sentAt, 0);
  }

  private static double rate(long[] millis, int from) {
    return (millis.length - from) * 1e3 / Math.max(1, millis[millis.length - 1] - millis[from]);
  }

  private double apply(boolean timeLatency) {
    try (var context =
        Application.start(
            stage, List.of(samples), SampleTypes.consumer(shape), SampleWriter.class)) {
      SampleConsumer consumer = context.getBean(SampleConsumer.class);
      double rate = events / consumer.await(stage, events);
      if (shape == Shape.SLOW_HANDLER) {
        notes.add(
            String.format(
                Locale.ROOT,
                "%.1f%% of the handler's own rate",
                rate * SampleConsumer.SLOW_CALL.toNanos() / 1e7));
      }
      if (timeLatency) {
        timeLatency(context.getBean(SampleWriter.class), consumer);
      }
      return rate;
    }
  }

  private void timeLatency(SampleWriter writer, SampleConsumer consumer) {
    long[] committedAt = writer.trickle(events, TRICKLE);
    consumer.await(stage, events + TRICKLE);
    double[] millis =
        IntStream.range(TRICKLE_WARM_UP, TRICKLE)
            .mapToDouble(i -> (consumer.handledAt(events + i) - committedAt[i]) / 1e6)
            .sorted()
            .toArray();
    notes.add(
        String.format(
            Locale.ROOT,
            "commit to handler %s, %s",
            Figure.P50.show(millis[millis.length / 2]),
            Figure.P99.show(millis[millis.length * 99 / 100])));
  }

  private static double shareOfACore(JavaProcess relay) throws InterruptedException {
    ProcessHandle process = ProcessHandle.of(relay.pid()).orElseThrow();
    Thread.sleep(SETTLING.toMillis());
    Duration before = process.info().totalCpuDuration().orElseThrow();
    var stopwatch = new Stopwatch();
    Thread.sleep(IDLING.toMillis());
    Duration used = process.info().totalCpuDuration().orElseThrow().minus(before);
    return used.toNanos() / 1e9 / stopwatch.seconds();
  }
}
