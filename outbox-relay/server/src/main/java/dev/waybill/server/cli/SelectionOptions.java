package dev.waybill.server.cli;

import dev.waybill.server.audit.Moments;
import dev.waybill.server.audit.Selection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose events. */
final class SelectionOptions {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Written at or after: 2026-04-30T09:00:00Z, 2026-04-30, or an age such as 15m or 7d.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Written before.")
  @Nullable String until;

  @Option(
      names = "--correlation-id",
      paramLabel = "ID",
      description = "Of one job, such as a pay run.")
  @Nullable String correlationId;

  @Option(names = "--type", paramLabel = "TYPE", description = "Of one type.")
  @Nullable String type;

  @Option(names = "--key", paramLabel = "KEY", description = "Of one aggregate.")
  @Nullable String key;

  @Option(names = "--id", paramLabel = "EVENT_ID", description = "One event.")
  @Nullable UUID id;

  Selection selection() {
    return new Selection(Moments.parse(since), Moments.parse(until), correlationId, type, key, id);
  }
}
