package dev.waybill.launcher;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;

/** Paces a polling loop, and ends it if what it watches stops changing. */
final class Patience {
  interface Count {
    long get() throws IOException, InterruptedException, SQLException;
  }

  private static final Duration BETWEEN_POLLS = Duration.ofMillis(100);
  private static final Duration USUAL_LIMIT = Duration.ofMinutes(3);

  private final LocalStack stack;
  private final String expected;
  private final Duration limit;
  private String lastState = "";
  private long lastChange = System.nanoTime();

  Patience(LocalStack stack, String expected) {
    this(stack, expected, USUAL_LIMIT);
  }

  Patience(LocalStack stack, String expected, Duration limit) {
    this.stack = stack;
    this.expected = expected;
    this.limit = limit;
  }

  /** Waits until nothing is left, showing how much is. The database may restart meanwhile. */
  void countDown(String unit, Count left) throws IOException, InterruptedException {
    while (true) {
      try {
        long count = left.get();
        if (count <= 0) {
          return;
        }
        pauseAt("%,d %s".formatted(count, unit));
      } catch (SQLException e) {
        pauseAt(String.valueOf(e.getMessage()));
      }
    }
  }

  void pauseAt(String state) throws InterruptedException {
    stack.progress().update(state);
    if (!state.equals(lastState)) {
      lastState = state;
      lastChange = System.nanoTime();
    } else if (System.nanoTime() - lastChange > limit.toNanos()) {
      throw new IllegalStateException(
          "Expected %s, but found for %d s: %s. The logs are in %s."
              .formatted(expected, limit.toSeconds(), state, stack.dir().path()));
    }
    stack.pause(BETWEEN_POLLS);
  }
}
