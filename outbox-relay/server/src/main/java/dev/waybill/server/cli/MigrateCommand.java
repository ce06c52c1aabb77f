package dev.waybill.server.cli;

import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import picocli.CommandLine.Command;

@Command(
    name = "migrate",
    description = "Creates or upgrades the schema, for a relay that may not.")
final class MigrateCommand extends ReportCommand {
  @Override
  Report ask(Operations operations) {
    return operations.migrate();
  }
}
