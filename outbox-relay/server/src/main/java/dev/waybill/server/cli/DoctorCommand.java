package dev.waybill.server.cli;

import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import dev.waybill.server.remedy.Done;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = "Checks the database and the cluster, and prints the fix for each finding.")
final class DoctorCommand extends ReportCommand {
  @Option(
      names = "--sql",
      description = "Prints what a DBA must run for a relay that may not run DDL.")
  boolean sql;

  @Option(
      names = "--role",
      paramLabel = "NAME",
      description = "The relay's role in that SQL. Default: the URL's user.")
  @Nullable String role;

  @Override
  Report ask(Operations operations) {
    return sql ? operations.setupSql(role) : operations.doctor();
  }

  @Override
  String text(Report report) {
    return report instanceof Done script ? script.message() : super.text(report);
  }
}
