package dev.waybill.server.cli;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.operations.Operations;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "parked",
    description = "Lists, shows, retries or discards what the relay and the consumers hold.")
final class ParkedCommand extends ReportCommand {
  enum Verb {
    LIST,
    SHOW,
    RETRY,
    DISCARD
  }

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "list|show|retry|discard",
      description = "Default: list.")
  Verb verb = Verb.LIST;

  @Parameters(index = "1", arity = "0..1", paramLabel = "EVENT_ID", description = "The event.")
  @Nullable UUID id;

  @Option(names = "--all", description = "Retries everything, in place of one event.")
  boolean all;

  @Option(
      names = "--owner",
      paramLabel = "NAME",
      description = "Retries or discards only for one consumer, or for 'relay'.")
  @Nullable String owner;

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why the event is discarded.")
  String reason = "";

  @Option(names = "--payload", description = "Shows the event's payload.")
  boolean payload;

  @Mixin final Limit limit = new Limit();

  @Override
  Report ask(Operations operations) {
    return switch (verb) {
      case LIST -> operations.parked(limit.most());
      case SHOW -> operations.showParked(event(), payload);
      case RETRY -> operations.retry(all && id == null ? null : event(), owner, actor());
      case DISCARD -> operations.discard(event(), owner, reason, actor());
    };
  }

  private UUID event() {
    if (id == null) {
      throw new OperationException(
          "Give the event's id" + (verb == Verb.RETRY ? ", or --all." : "."));
    }
    return id;
  }
}
