package dev.waybill.server.audit;

import dev.waybill.server.access.OperationException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which events of the outbox. Each part that is given narrows it.
 *
 * @param since inclusive
 * @param until exclusive
 */
public record Selection(
    @Nullable Instant since,
    @Nullable Instant until,
    @Nullable String correlationId,
    @Nullable String type,
    @Nullable String key,
    @Nullable UUID id) {

  public Selection {
    if (since != null && until != null && !since.isBefore(until)) {
      throw new OperationException("The range is empty: " + since + " is not before " + until);
    }
  }

  public static Selection eventOrAggregate(
      @Nullable UUID id, @Nullable String key, @Nullable Instant since) {
    if ((id == null) == (key == null)) {
      throw new OperationException("Give either an event's id or an aggregate's key.");
    }
    return new Selection(since, null, null, null, key, id);
  }

  /** Whether it asks for particular events, so that finding none is a surprise. */
  public boolean namesEvents() {
    return correlationId != null || type != null || key != null || id != null;
  }

  /** With nothing else to go by, a selection starts a day before its end. */
  Selection orLastDay(Instant now) {
    if (since != null || correlationId != null || key != null || id != null) {
      return this;
    }
    Instant dayBefore = (until == null ? now : until).minus(Duration.ofDays(1));
    return new Selection(dayBefore, until, null, type, null, null);
  }

  @Override
  public String toString() {
    return Stream.of(
            part("since", since),
            part("until", until),
            part("correlation id", correlationId),
            part("type", type),
            part("key", key),
            part("id", id))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", "));
  }

  private static String part(String name, @Nullable Object value) {
    return value == null ? "" : name + " " + value;
  }
}
