package dev.waybill.relay;

import dev.waybill.relay.RelayStatus.Role;
import dev.waybill.relay.protocol.Observer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps and logs what a relay is doing. */
final class Progress implements Observer {
  private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
  private static final Duration STALLED_AFTER = Duration.ofSeconds(4);

  private final String name;
  private final Clock clock;
  private final CountDownLatch stop = new CountDownLatch(1);
  private Role role = Role.WAITING;
  private @Nullable String problem = "starting";
  private @Nullable Long advancedAt;
  private @Nullable Instant reached;
  private long published;
  private long parked;
  private long repairs;
  private long terms;

  Progress(String name, Clock clock) {
    this.name = name;
    this.clock = clock;
  }

  synchronized RelayStatus status() {
    boolean advancing = advancedAt != null && nanoTime() - advancedAt < STALLED_AFTER.toNanos();
    Duration lag = reached == null ? null : Duration.between(reached, clock.instant());
    return new RelayStatus(name, role, advancing, lag, published, parked, repairs, terms, problem);
  }

  synchronized void standingBy() {
    if (become(Role.STANDBY, null)) {
      LOG.info("Standing by: another relay leads");
    }
  }

  synchronized void leading() {
    terms++;
    become(Role.LEADER, null);
    LOG.info("Leading, as {}", name);
  }

  synchronized void waiting(String cause, Throwable failure) {
    if (become(Role.WAITING, cause)) {
      LOG.warn("Waiting to try again: {}", cause);
      LOG.debug("The failure in full", failure);
    }
  }

  synchronized void halted(String cause) {
    if (become(Role.HALTED, cause)) {
      LOG.error("Halted. {}", cause);
    }
  }

  /** Whether the current term has got anywhere. */
  synchronized boolean hasAdvanced() {
    return advancedAt != null;
  }

  private boolean become(Role next, @Nullable String cause) {
    boolean news = role != next || (cause != null && !cause.equals(problem));
    role = next;
    problem = cause;
    advancedAt = null;
    reached = null;
    return news;
  }

  void stop() {
    stop.countDown();
  }

  /** Returns false, and early, if the relay is stopping. */
  boolean pause(Duration duration) throws InterruptedException {
    return !stop.await(duration.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public boolean stopping() {
    return stop.getCount() == 0;
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public synchronized void repairing(String cause) {
    repairs++;
    LOG.warn("Repairing from the outbox table: {}", cause);
  }

  @Override
  public synchronized void advanced() {
    advancedAt = nanoTime();
  }

  @Override
  public synchronized void reached(Instant commitTime) {
    reached = commitTime;
  }

  @Override
  public synchronized void published(int events) {
    published += events;
  }

  @Override
  public synchronized void parked(int events, String cause) {
    parked += events;
    LOG.warn("Parked {} event(s), and later ones of their keys will wait: {}", events, cause);
  }
}
