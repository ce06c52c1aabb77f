package dev.waybill.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "up",
    description =
        "Starts PostgreSQL, Kafka, a mail server, the relay, payroll and its consumers on loopback."
            + " Ctrl-C stops them all; the data stays.")
final class UpCommand implements Callable<Integer> {
  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Where data, logs and stack.json go (default: ${DEFAULT-VALUE}).")
  Path dataDir = Path.of(".waybill");

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (var stack = new LocalStack(DataDir.at(dataDir), new Progress())) {
      stack.start();
      stack.stayUp();
    }
    return 0;
  }
}
