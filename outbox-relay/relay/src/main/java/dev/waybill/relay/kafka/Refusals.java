package dev.waybill.relay.kafka;

import dev.waybill.relay.protocol.Broker.Refusal;
import java.util.Optional;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/** Tells the errors that belong to an event from those of an outage, which are waited out. */
final class Refusals {
  private Refusals() {}

  static Optional<Refusal> in(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      boolean topic =
          cause instanceof InvalidTopicException
              || cause instanceof TopicAuthorizationException
              || cause instanceof PolicyViolationException;
      if (topic
          || cause instanceof RecordTooLargeException
          || cause instanceof RecordBatchTooLargeException
          || cause instanceof InvalidRecordException) {
        return Optional.of(
            new Refusal(cause.getClass().getSimpleName() + ": " + cause.getMessage(), topic));
      }
    }
    return Optional.empty();
  }
}
