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
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              boolean explained = failure instanceof IllegalStateException;
              // Whatever fails after Ctrl-C fails because the servers are going.
              if (!LocalStack.isExiting()) {
                command
                    .getErr()
                    .println("waybill: " + (explained ? failure.getMessage() : failure));
              }
              return COULD_NOT_RUN;
            });
  }
}
