package dev.waybill.server.cli;

import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "retire",
    description = "Drops a stopped relay's slot and publication. The events stay.")
final class RetireCommand extends ReportCommand {
  @Option(names = "--force", description = "Even if some events have not been relayed.")
  boolean force;

  @Override
  Report ask(Operations operations) {
    return operations.retire(force, actor());
  }
}
