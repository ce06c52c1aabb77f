package dev.waybill.launcher;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code up} and {@code demo} commands. */
@Command(
    name = "waybill",
    subcommands = {UpCommand.class, DemoCommand.class})
public final class Main {
  static final int MISMATCH = 1;
  static final int COULD_NOT_RUN = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler((failure, command, _) -> {
          // Whatever fails after Ctrl-C fails because the servers are going.
          if (LocalStack.isExiting()) {
            return COULD_NOT_RUN;
          }
          if (failure instanceof IllegalStateException) {
            command.getErr().println("waybill: " + failure.getMessage());
          } else if (failure instanceof RuntimeException) {
            failure.printStackTrace(command.getErr());
          } else {
            command.getErr().println("waybill: " + failure);
          }
          return COULD_NOT_RUN;
        });
  }
}
