package dev.waybill.launcher;

import dev.waybill.servers.JavaProcess;
import java.nio.file.Files;
import java.nio.file.Path;

/** The jars that the stack runs. */
enum Program {
  RELAY("outbox-relay/server/target/waybill-relay-server.jar"),
  PAYROLL("payroll-app/target/payroll-app.jar"),
  CONSUMERS("consumers/target/payroll-consumers.jar");

  private final String jar;

  Program(String jar) {
    this.jar = jar;
  }

  JavaProcess.Builder jvm() {
    Path path = Path.of(System.getProperty("waybill.checkout", "")).resolve(jar).toAbsolutePath();
    if (!Files.exists(path)) {
      throw new IllegalStateException(path + " is missing. Start with ./waybill, which builds it.");
    }
    return JavaProcess.jar(path)
        .quickStart()
        .jvm(this == RELAY ? "-Xmx256m" : "-Xms384m", "-XX:+ExitOnOutOfMemoryError");
  }
}
