package dev.waybill.server.service;

import dev.waybill.relay.Relay;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.operations.Operations;
import dev.waybill.server.status.Status;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Reads the status every few seconds, so that neither a scrape nor a page waits out an outage. */
@Component
public final class Sampler {
  private static final int SAMPLES_KEPT = 180;

  private final Operations operations;
  private final Relay relay;
  private final StatusMeters meters;
  private final Deque<Sample> history = new ArrayDeque<>();

  /**
   * A point of the console's chart.
   *
   * @param published by this relay since it started
   */
  public record Sample(long epochMillis, long published, @Nullable Double lagSeconds) {}

  Sampler(Operations operations, Relay relay, MeterRegistry registry) {
    this.operations = operations;
    this.relay = relay;
    this.meters = new StatusMeters(registry);
  }

  /** The oldest first. */
  public List<Sample> history() {
    synchronized (history) {
      return List.copyOf(history);
    }
  }

  @Scheduled(initialDelayString = "2s", fixedDelayString = "${waybill.status-interval:5s}")
  void sample() {
    Double lag = null;
    try {
      Status status = operations.status();
      meters.show(status);
      lag = status.lagSeconds();
    } catch (OperationException _) {
      // The relay's own log and health say why.
      meters.showDatabaseUnreachable();
    }
    synchronized (history) {
      history.add(new Sample(Instant.now().toEpochMilli(), relay.status().published(), lag));
      if (history.size() > SAMPLES_KEPT) {
        history.remove();
      }
    }
  }
}
