package dev.waybill.server.cli;

import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "actions",
    description = "Shows who retried, discarded, replayed, resumed or retired what.")
final class ActionsCommand extends ReportCommand {
  @Mixin final Limit limit = new Limit();

  @Override
  Report ask(Operations operations) {
    return operations.actions(limit.most());
  }
}
