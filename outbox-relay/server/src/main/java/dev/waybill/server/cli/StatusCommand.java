package dev.waybill.server.cli;

import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import picocli.CommandLine.Command;

@Command(
    name = "status",
    description = "Shows the leader, lag, retained WAL and each consumer's backlog.")
final class StatusCommand extends ReportCommand {
  @Override
  Report ask(Operations operations) {
    return operations.status();
  }
}
