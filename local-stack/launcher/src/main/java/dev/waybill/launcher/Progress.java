package dev.waybill.launcher;

import java.time.Duration;
import java.util.Locale;

/** Tells the user what is happening, in lines that read as well in a file as in a terminal. */
final class Progress {
  private static final Duration BETWEEN_UPDATES = Duration.ofSeconds(2);

  private final long start = System.nanoTime();
  private long lastLine = start;

  synchronized void step(String text) {
    lastLine = System.nanoTime();
    say(String.format(Locale.UK, "%6.1f s  %s", (lastLine - start) / 1e9, text));
  }

  /** A line about a step that is under way, left out if it follows closely on another. */
  synchronized void update(String text) {
    if (System.nanoTime() - lastLine >= BETWEEN_UPDATES.toNanos()) {
      step("  " + text);
    }
  }

  void say(String text) {
    System.out.println(text);
  }
}
