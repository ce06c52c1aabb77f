package dev.waybill.server.status;

import dev.waybill.server.access.Report;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.access.Verdict;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of the whole installation, whichever relay leads it.
 *
 * @param lagSeconds how long the oldest event that no checkpoint vouches for has waited
 */
public record Status(
    Verdict verdict,
    List<String> problems,
    @Nullable String leader,
    @Nullable Instant leaderSince,
    @Nullable String haltedBecause,
    double lagSeconds,
    @Nullable Slot slot,
    Backlog held,
    List<ConsumerState> consumers,
    List<Unreached> unchecked)
    implements Report {

  /** The name under which an unreachable cluster is listed. */
  public static final String KAFKA = "Kafka";
}
