package dev.waybill.launcher;

import dev.waybill.servers.JavaProcess;
import java.nio.file.Files;
import java.nio.file.Path;

/** The jars that the stack runs. */
enum Program {
  RELAY("outbox-relay/server/target/waybill-relay-server.jar", "-Xms256m -Xmx256m"),
  PAYROLL("payroll-app/target/payroll-app.jar", "-Xms512m -Xmn256m"),
  CONSUMERS("consumers/target/payroll-consumers.jar", "-Xms512m -Xmn384m");

  private final String jar;
  private final String heap;

  Program(String jar, String heap) {
    this.heap = heap;
    this.jar = jar;
  }

  JavaProcess.Builder jvm() {
    Path path = Path.of(System.getProperty("waybill.checkout", "")).resolve(jar).toAbsolutePath();
    if (!Files.exists(path)) {
      throw new IllegalStateException(path + " is missing. Start with ./waybill, which builds it.");
    }
    return JavaProcess.jar(path)
        .quickStart()
        .jvm(heap.split(" ", -1))
        .jvm("-XX:+AlwaysPreTouch", "-XX:+ExitOnOutOfMemoryError");
  }
}
