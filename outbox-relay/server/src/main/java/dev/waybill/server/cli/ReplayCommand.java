package dev.waybill.server.cli;

import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import dev.waybill.server.remedy.Replay;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "replay", description = "Sends retained events again, with their ids and a mark.")
final class ReplayCommand extends ReportCommand {
  @Mixin final SelectionOptions events = new SelectionOptions();

  @Option(
      names = "--topic",
      paramLabel = "TOPIC",
      description = "Sends them here, and not to their own topics.")
  @Nullable String topic;

  @Option(names = "--dry-run", description = "Only counts them.")
  boolean dryRun;

  @Override
  Report ask(Operations operations) {
    return operations.replay(new Replay.Request(events.selection(), topic, dryRun), actor());
  }
}
