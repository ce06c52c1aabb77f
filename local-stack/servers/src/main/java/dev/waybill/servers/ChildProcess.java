package dev.waybill.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A process that appends its output to a file and cannot outlive this JVM. */
public class ChildProcess implements AutoCloseable {
  static final Duration START_TIMEOUT = Duration.ofMinutes(3);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);
  private static final int LOG_LINES_IN_ERRORS = 25;

  /**
   * Leaves a watcher on the pipe from this JVM, which the kernel closes however the JVM ends, and
   * then becomes the command. Ctrl-C is ignored so that the parent can stop children in order.
   */
  private static final String TETHER =
      """
      signal=$1; shift
      exec 3<&0 </dev/null
      trap '' INT
      ( (trap '' HUP TERM QUIT; read -r _ <&3; kill -s "$signal" $$; kill -s CONT $$) >/dev/null 2>&1 & )
      exec "$@" 3<&-
      """;

  /** The signals that end a program in an orderly way, and at once. */
  record Signals(String stop, String kill) {
    static final Signals USUAL = new Signals("TERM", "KILL");
  }

  private final Process process;
  private final Signals signals;
  private final Path log;
  private final long logStart;

  ChildProcess(List<String> command, Map<String, String> environment, Signals signals, Path log)
      throws IOException {
    this.signals = signals;
    this.log = log.toAbsolutePath();
    Files.createDirectories(this.log.getParent());
    logStart = log.toFile().length();
    var tethered = new ArrayList<>(List.of("/bin/sh", "-c", TETHER, "waybill", signals.kill()));
    tethered.addAll(command);
    var builder = new ProcessBuilder(tethered);
    builder.environment().putAll(environment);
    builder.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
    process = builder.start();
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public Path log() {
    return log;
  }

  /** What this process has written so far, without what earlier ones left in the same file. */
  public String output() {
    return Unchecked.get(() -> {
      try (InputStream in = Files.newInputStream(log)) {
        in.skipNBytes(logStart);
        return new String(in.readAllBytes(), UTF_8);
      }
    });
  }

  /** Blocks until the condition holds. Fails, quoting the log, if the process ends first. */
  public void await(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (endsWithin(Duration.ofMillis(50)) && !condition.getAsBoolean()) {
        throw failure("Expected " + what + ", but it exited with code " + process.exitValue());
      }
      if (System.nanoTime() - start > START_TIMEOUT.toNanos()) {
        throw failure("Expected " + what + " within " + START_TIMEOUT.toSeconds() + " s");
      }
    }
  }

  /** Blocks until the process ends by itself, and returns its exit code. */
  public int awaitExit(Duration timeout) {
    if (!endsWithin(timeout)) {
      throw failure("Expected process " + pid() + " to end within " + timeout.toSeconds() + " s");
    }
    return process.exitValue();
  }

  /** Asks for an orderly shutdown and waits for it; kills a process that takes too long. */
  public void stop() {
    signal(signals.stop());
    thaw();
    if (!endsWithin(STOP_TIMEOUT)) {
      kill();
    }
  }

  /** Ends the process with no chance to tidy up, and waits until it has gone. */
  public void kill() {
    signal(signals.kill());
    thaw();
    awaitExit(STOP_TIMEOUT);
  }

  /** Suspends the process (SIGSTOP). Its connections stay open. */
  public void freeze() {
    signal("STOP");
  }

  public void thaw() {
    signal("CONT");
  }

  @Override
  public void close() {
    stop();
  }

  /** An exception with the message and the end of this process's log. */
  public IllegalStateException failure(String message) {
    List<String> lines = output().lines().toList();
    List<String> last =
        lines.subList(Math.max(0, lines.size() - LOG_LINES_IN_ERRORS), lines.size());
    return new IllegalStateException(
        message + ". The end of " + log + ":\n" + String.join("\n", last));
  }

  private void signal(String name) {
    if (process.isAlive()) {
      var kill = new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + pid());
      Unchecked.run(() -> kill.redirectError(Redirect.DISCARD).start().waitFor());
    }
  }

  private boolean endsWithin(Duration timeout) {
    return Unchecked.get(() -> process.waitFor(timeout.toMillis(), MILLISECONDS));
  }
}
