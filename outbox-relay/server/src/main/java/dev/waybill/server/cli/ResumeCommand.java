package dev.waybill.server.cli;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import dev.waybill.server.remedy.Resumption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "resume",
    description = "Lets a halted relay or consumer go on. Status says why it halted.")
final class ResumeCommand extends ReportCommand {
  @Option(
      names = "--from",
      paramLabel = "checkpoint|beginning",
      description =
          "For the relay: sends what its last checkpoint does not vouch for, or all that the outbox"
              + " retains. Either can repeat events.")
  Resumption.@Nullable From from;

  @Option(
      names = "--consumer",
      paramLabel = "NAME",
      description = "For a consumer: goes on without the records that Kafka lost.")
  @Nullable String consumer;

  @Override
  Report ask(Operations operations) {
    if (from != null && consumer == null) {
      return operations.resumeRelay(from, actor());
    }
    if (consumer != null && from == null) {
      return operations.resumeConsumer(consumer, actor());
    }
    throw new OperationException("Give either --from, for the relay, or --consumer.");
  }
}
