package dev.waybill.server.remedy;

import dev.waybill.events.Topics;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.access.Verdict;
import dev.waybill.server.audit.Selection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Events sent again from the outbox, or that would be.
 *
 * @param topics how many events for each topic
 * @param skipped selected, but left to the relay, which has not sent them
 */
public record Replay(
    Verdict verdict,
    boolean dryRun,
    Selection selection,
    long events,
    Map<String, Long> topics,
    long skipped)
    implements Report {

  /**
   * What to replay.
   *
   * @param topic where to send it all, or null for each event's own topic
   */
  public record Request(Selection selection, @Nullable String topic, boolean dryRun) {
    public Request {
      if (selection.since() == null && !selection.namesEvents()) {
        throw new OperationException(
            "Say what to replay: a time to start from, a type, a key, a correlation id or an id.");
      }
      if (topic != null && (!Topics.isLegal(topic) || topic.startsWith("waybill.position."))) {
        throw new OperationException("'" + topic + "' cannot be the name of a topic for events.");
      }
    }
  }
}
