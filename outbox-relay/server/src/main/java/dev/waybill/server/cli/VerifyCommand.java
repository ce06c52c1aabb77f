package dev.waybill.server.cli;

import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "verify",
    description = "Compares the outbox, Kafka and each consumer, by default for the last day.")
final class VerifyCommand extends ReportCommand {
  @Mixin final SelectionOptions events = new SelectionOptions();
  @Mixin final Limit limit = new Limit();

  @Override
  Report ask(Operations operations) {
    return operations.verify(events.selection(), limit.most());
  }
}
