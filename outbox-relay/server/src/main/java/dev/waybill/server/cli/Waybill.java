package dev.waybill.server.cli;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Secrets;
import dev.waybill.server.access.Verdict;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "waybill",
    description = "Relays a PostgreSQL outbox to Kafka, and proves that its events arrived.",
    footer = {
      "",
      "Any setting can be given as --name=value, such as --waybill.topics.prefix=x.",
      "Exit code: 0 sound, 1 findings, 2 could not check."
    },
    subcommands = {
      RelayCommand.class,
      StatusCommand.class,
      VerifyCommand.class,
      TraceCommand.class,
      DoctorCommand.class,
      ParkedCommand.class,
      ReplayCommand.class,
      ResumeCommand.class,
      ActionsCommand.class,
      MigrateCommand.class,
      RetireCommand.class
    })
public final class Waybill {
  /** In place of an exit code: the relay has started, and runs until it is signalled. */
  public static final int KEEP_RUNNING = -1;

  private static final Pattern SETTING = Pattern.compile("--[a-z]+\\.[^=]+=.*", Pattern.DOTALL);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private final List<String> settings;

  private Waybill(List<String> settings) {
    this.settings = settings;
  }

  public static int run(String[] arguments, PrintWriter out, PrintWriter err) {
    List<String> settings = Stream.of(arguments).filter(SETTING.asMatchPredicate()).toList();
    int couldNotCheck = Verdict.UNCHECKED.exitCode();
    return new CommandLine(new Waybill(settings))
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((problem, _) -> {
          err.println(Secrets.mask(String.valueOf(problem.getMessage())));
          problem.getCommandLine().usage(err);
          return couldNotCheck;
        })
        .setExecutionExceptionHandler((failure, _, _) -> {
          err.println(OperationException.describe(failure));
          return couldNotCheck;
        })
        .execute(Stream.of(arguments).filter(a -> !settings.contains(a)).toArray(String[]::new));
  }

  /** The {@code --name=value} arguments of the command line that a command belongs to. */
  static List<String> settings(CommandSpec command) {
    return ((Waybill) command.root().userObject()).settings;
  }
}
