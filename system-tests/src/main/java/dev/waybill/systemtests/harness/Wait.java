package dev.waybill.systemtests.harness;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** Awaits a condition on the calling thread, which may then use its own clients in it. */
public final class Wait {
  /** Far longer than any recovery should take, so that a slow machine fails nothing. */
  public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("waybill.patience", 90));

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) {
    until(what, PATIENCE, condition);
  }

  public static void until(String what, Duration limit, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .atMost(limit)
        .until(condition);
  }
}
