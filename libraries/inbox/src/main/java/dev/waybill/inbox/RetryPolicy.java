package dev.waybill.inbox;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what a handler's failure means for its event. */
final class RetryPolicy {
  /**
   * A lost or refused connection, or a server that is shutting down. One event can bring on other
   * states, such as a full disk. If the server is at fault there, recording the attempt fails too.
   */
  private static final Pattern OUTAGE_STATES = Pattern.compile("080..|53300|57P0[123]");

  /**
   * What becomes of an event that failed on its own.
   *
   * @param retryAfter null to park it
   */
  record Verdict(String cause, @Nullable Duration retryAfter) {}

  private final ConsumerSettings settings;

  RetryPolicy(ConsumerSettings settings) {
    this.settings = settings;
  }

  boolean isOutage(Throwable failure) {
    return Causes.chain(failure)
        .anyMatch(cause ->
            cause instanceof OutageException
                || cause instanceof SQLTransientConnectionException
                || (cause instanceof SQLException sql
                    && OUTAGE_STATES.matcher(String.valueOf(sql.getSQLState())).matches())
                || isAnyOf(settings.outages(), cause));
  }

  /** Judges the given failure of an event, counted from 1. */
  Verdict judge(Throwable failure, int attempt) {
    String description = Causes.describe(failure);
    for (Throwable cause : Causes.chain(failure).toList()) {
      if (cause instanceof NotRetryableException) {
        return new Verdict(String.valueOf(cause.getMessage()).replace('\0', '?'), null);
      }
      if (isAnyOf(settings.notRetryable(), cause)) {
        return new Verdict(description, null);
      }
    }
    return new Verdict(
        description,
        attempt < settings.maxAttempts()
            ? settings.backoff().toBackoff().after(attempt, ThreadLocalRandom.current())
            : null);
  }

  private static boolean isAnyOf(List<Class<?>> classes, Throwable cause) {
    return classes.stream().anyMatch(listed -> listed.isInstance(cause));
  }
}
