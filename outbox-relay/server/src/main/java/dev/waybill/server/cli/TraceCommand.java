package dev.waybill.server.cli;

import dev.waybill.server.access.Report;
import dev.waybill.server.audit.Moments;
import dev.waybill.server.audit.Selection;
import dev.waybill.server.operations.Operations;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description = "Follows one event, or an aggregate's history, to each consumer.")
final class TraceCommand extends ReportCommand {
  @Parameters(arity = "0..1", paramLabel = "EVENT_ID", description = "The event's id.")
  @Nullable UUID id;

  @Option(names = "--key", paramLabel = "KEY", description = "An aggregate's id, for its history.")
  @Nullable String key;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Searches the outbox only from then: 2026-04-30, or an age such as 7d.")
  @Nullable String since;

  @Option(names = "--payload", description = "Shows the event's payload.")
  boolean payload;

  @Override
  Report ask(Operations operations) {
    return operations.trace(Selection.eventOrAggregate(id, key, Moments.parse(since)), payload);
  }
}
