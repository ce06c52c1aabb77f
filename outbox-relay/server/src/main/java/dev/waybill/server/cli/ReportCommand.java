package dev.waybill.server.cli;

import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Verdict;
import dev.waybill.server.operations.Operations;
import dev.waybill.server.view.Pages;
import dev.waybill.server.view.PlainText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

/** A command that asks for one report, prints it, and exits with its verdict. */
abstract class ReportCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec command;
  @Mixin final Addresses addresses = new Addresses();

  @Option(names = "--json", description = "Prints the report as JSON.")
  boolean json;

  /** What is printed, as JSON, when there is no report. */
  record Failure(Verdict verdict, String error) implements Report {}

  abstract Report ask(Operations operations);

  String text(Report report) {
    return PlainText.of(Pages.of(report));
  }

  /** The database's audit trail has only the word of the operating system for this. */
  static String actor() {
    return System.getProperty("user.name") + " (command line)";
  }

  @Override
  public Integer call() {
    CommandLine commandLine = requireNonNull(command).commandLine();
    // Standard output is the report's alone.
    LoggingSystem.get(getClass().getClassLoader()).beforeInitialize();
    Report report;
    try (Systems systems = Systems.of(addresses.settings(command, Path.of(".waybill")))) {
      report = ask(new Operations(systems));
    } catch (OperationException e) {
      if (!json) {
        throw e;
      }
      commandLine.getErr().println(e.getMessage());
      report = new Failure(Verdict.UNCHECKED, OperationException.describe(e));
    }
    PrintWriter out = commandLine.getOut();
    if (json) {
      out.println(JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(report));
    } else {
      out.print(text(report));
    }
    out.flush();
    return report.verdict().exitCode();
  }
}
