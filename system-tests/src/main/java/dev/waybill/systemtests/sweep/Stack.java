package dev.waybill.systemtests.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.systemtests.harness.Checkout;
import dev.waybill.systemtests.harness.Stopwatch;
import dev.waybill.systemtests.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The local stack with one month paid, run through {@code ./waybill} as a user would. */
final class Stack implements AutoCloseable {
  private final Path dir;
  private final Path log;
  private final Process launcher;
  private final double readySeconds;

  /** Runs the demo, unless the directory holds one that finished. */
  Stack(Path dir, int employees) throws IOException, InterruptedException {
    this.dir = Files.createDirectories(dir);
    log = dir.resolve("sweep.log");
    // Builds whatever is stale before the clock starts.
    waybill("up", "--help").start().waitFor();
    Files.deleteIfExists(dir.resolve("stack.json"));
    Stopwatch stopwatch = new Stopwatch();
    launcher =
        (Files.exists(dir.resolve("summary.json"))
                ? waybill("up")
                : waybill(
                    "demo", "--employees", Integer.toString(employees), "--out", dir.toString()))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(launcher::destroy));
    await("stack.json");
    readySeconds = stopwatch.seconds();
    await("summary.json");
  }

  double readySeconds() {
    return readySeconds;
  }

  JsonNode addresses() {
    return JsonMapper.shared().readTree(dir.resolve("stack.json"));
  }

  JsonNode summary() {
    return JsonMapper.shared().readTree(dir.resolve("summary.json"));
  }

  /** Returns what the command printed, and throws if it exits with another code. */
  String command(int expectedExitCode, String... words) throws IOException, InterruptedException {
    Process process = waybill(words).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != expectedExitCode) {
      throw new IllegalStateException("exit code " + process.exitValue() + "\n" + output);
    }
    return output;
  }

  /** The share of one core that the relay uses while it is left alone for a time. */
  double relayLoad(Duration time) throws InterruptedException {
    ProcessHandle relay =
        launcher
            .children()
            .filter(child ->
                child.info().arguments().map(List::of).orElseGet(List::of).contains("relay"))
            .findAny()
            .orElseThrow();
    Duration before = relay.info().totalCpuDuration().orElseThrow();
    Thread.sleep(time.toMillis());
    return (double) relay.info().totalCpuDuration().orElseThrow().minus(before).toNanos()
        / time.toNanos();
  }

  @Override
  public void close() {
    launcher.destroy();
    launcher.onExit().join();
  }

  private ProcessBuilder waybill(String... words) {
    List<String> command = new ArrayList<>(List.of(Checkout.resolve("waybill").toString()));
    command.addAll(List.of(words));
    command.addAll(List.of("--data-dir", dir.toString()));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  private void await(String file) {
    Wait.until(
        file,
        Duration.ofHours(1),
        () -> {
          if (!launcher.isAlive()) {
            throw new IllegalStateException("The stack has stopped. See " + log);
          }
          return dir.resolve(file).toFile().length() > 0;
        });
  }
}
