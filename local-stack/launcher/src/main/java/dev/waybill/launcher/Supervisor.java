package dev.waybill.launcher;

import dev.waybill.servers.ChildProcess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Starts again whatever has died, so that one can kill any part and watch the system recover. */
final class Supervisor {
  private static final int MAX_RESTARTS = 10;

  private record Part(String name, Supplier<ChildProcess> process, Runnable restart) {}

  private final List<Part> parts = new ArrayList<>();
  private final Map<String, Integer> restarts = new HashMap<>();
  private final Progress progress;

  Supervisor(Progress progress) {
    this.progress = progress;
  }

  void watch(String name, Supplier<ChildProcess> process, Runnable restart) {
    parts.add(new Part(name, process, restart));
  }

  void restartTheDead() {
    for (Part part : parts) {
      ChildProcess process = part.process().get();
      if (process.isAlive()) {
        continue;
      }
      if (restarts.merge(part.name(), 1, Integer::sum) > MAX_RESTARTS) {
        throw process.failure(part.name() + " has died more than " + MAX_RESTARTS + " times");
      }
      progress.step("Restarting %s, which has died; see %s".formatted(part.name(), process.log()));
      part.restart().run();
    }
  }
}
