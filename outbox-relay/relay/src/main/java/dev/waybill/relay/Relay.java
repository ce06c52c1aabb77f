package dev.waybill.relay;

import dev.waybill.relay.kafka.KafkaBroker;
import dev.waybill.relay.postgres.CleanUp;
import dev.waybill.relay.postgres.PostgresHolding;
import dev.waybill.relay.postgres.PostgresSource;
import dev.waybill.relay.postgres.PostgresTopics;
import dev.waybill.relay.postgres.Session;
import dev.waybill.relay.protocol.Halt;
import dev.waybill.relay.protocol.Leader;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Random;
import java.util.Set;

/**
 * Publishes one database's outbox to Kafka. Any number may run for a database: one leads, and the
 * rest stand by. It waits out every outage, so starting it never blocks or fails.
 */
public final class Relay implements AutoCloseable {
  private static final Duration LOCK_POLL = Duration.ofMillis(200);
  private static final Duration HALT_POLL = Duration.ofSeconds(2);
  private static final Duration HAND_OVER = Duration.ofSeconds(3);

  private final RelaySettings settings;
  private final Progress progress;
  private final Thread thread = new Thread(this::run, "waybill-relay");

  public Relay(RelaySettings settings) {
    this.settings = settings;
    this.progress = new Progress(settings.name(), Clock.systemUTC());
  }

  /** Starts it on a thread of its own. A relay starts once. */
  public void start() {
    thread.start();
  }

  public RelayStatus status() {
    return progress.status();
  }

  /** Commits the batch in hand and gives up the lead. Blocks for a few seconds at most. */
  @Override
  public void close() {
    progress.stop();
    try {
      thread.join(HAND_OVER.toMillis());
      thread.interrupt();
      thread.join(HAND_OVER.toMillis());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    Random random = new Random();
    int failures = 0;
    Duration wait = Duration.ZERO;
    try {
      while (progress.pause(wait)) {
        try {
          serve();
        } catch (Halt halt) {
          progress.halted(String.valueOf(halt.getMessage()));
          wait = HALT_POLL;
        } catch (RuntimeException | Error failure) {
          // Errors too: the next term starts from nothing, and a dead thread would publish nothing.
          failures = progress.hasAdvanced() ? 1 : failures + 1;
          progress.waiting(describe(failure), failure);
          wait = settings.backoff().after(failures, random);
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  /** Stands by, then leads for one term. */
  private void serve() throws InterruptedException {
    try (Session session = Session.open(settings.database(), settings.lease());
        KafkaBroker broker =
            new KafkaBroker(
                settings, session.installation(), new PostgresTopics(session), session::ping)) {
      while (!session.tryLock()) {
        progress.standingBy();
        if (!progress.pause(LOCK_POLL)) {
          return;
        }
      }
      PostgresSource source = new PostgresSource(session, settings.name());
      try {
        lead(session, source, broker);
      } catch (Halt halt) {
        source.recordHalt(String.valueOf(halt.getMessage()));
        throw halt;
      }
    }
  }

  private void lead(Session session, PostgresSource source, KafkaBroker broker) {
    Leader leader =
        new Leader(
            source,
            broker,
            new PostgresHolding(session, settings.topics()),
            progress,
            settings.topics(),
            settings.maxTransactionEvents());
    progress.leading();
    CleanUp cleanUp = CleanUp.start(session.database(), settings.retention());
    try (cleanUp) {
      leader.lead();
    }
  }

  private static String describe(Throwable failure) {
    Set<String> messages = new LinkedHashSet<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = cause.getMessage();
      // A wrapper made from its cause alone only repeats it.
      if (message == null
          ? cause.getCause() == null
          : !message.equals(String.valueOf(cause.getCause()))) {
        messages.add(message == null ? cause.toString() : message);
      }
    }
    return String.join(": ", messages);
  }
}
