package dev.waybill.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildProcessTest {
  @TempDir Path dir;

  static final class Parent {
    public static void main(String[] args) throws InterruptedException {
      PostgresServer.start(Path.of(args[0]));
      KafkaServer.launch(Path.of(args[0]), Map.of()).freeze();
      System.out.println("children started");
      new CountDownLatch(1).await();
    }
  }

  @Test
  void childrenEndWhenTheirParentIsKilled() {
    var jvm = JavaProcess.mainClass(Parent.class).quickStart().args(dir.toString());
    try (var parent = jvm.start(dir.resolve("parent.log"))) {
      parent.await("children", () -> parent.output().contains("children started"));
      List<ProcessHandle> family =
          ProcessHandle.of(parent.pid()).orElseThrow().descendants().toList();
      assertThat(family).hasSizeGreaterThan(2);

      parent.kill();

      // A zombie has no command.
      await().until(() -> family.stream().allMatch(child -> child.info().command().isEmpty()));
    }
  }

  static final class ListsEnvironment {
    public static void main(String[] args) {
      System.getenv().keySet().forEach(System.out::println);
    }
  }

  @Test
  void variablesCanBeKeptFromAChild() {
    var jvm = JavaProcess.mainClass(ListsEnvironment.class).quickStart().withoutEnv("PATH"::equals);
    try (var child = jvm.env("GIVEN", "1").start(dir.resolve("child.log"))) {
      child.awaitExit(ChildProcess.START_TIMEOUT);

      assertThat(child.output().lines()).contains("GIVEN").doesNotContain("PATH");
    }
  }

  @Test
  void anEarlyExitIsReportedWithTheLog() {
    try (var child = JavaProcess.mainClass("Absent", ".").start(dir.resolve("child.log"))) {
      assertThatThrownBy(() -> child.await("a greeting", () -> false))
          .hasMessageContainingAll("a greeting", "exited with code 1", "main class Absent");
    }
  }
}
