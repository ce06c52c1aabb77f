package dev.waybill.relay;

import dev.waybill.events.Topics;
import dev.waybill.store.held.Backoff;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a {@link Relay} needs.
 *
 * @param name tells this relay from the others of its database
 * @param lease how long a leader may be silent before a standby takes over
 * @param retention how long sent events stay in the outbox
 * @param backoff between attempts, while the database or broker is away
 */
public record RelaySettings(
    String name,
    Database database,
    KafkaClients kafka,
    Topics topics,
    NewTopics newTopics,
    Duration lease,
    Duration retention,
    Backoff backoff,
    int maxTransactionEvents) {

  /**
   * How missing topics are created.
   *
   * @param replicationFactor null for the cluster's default
   */
  public record NewTopics(
      int partitions, @Nullable Short replicationFactor, Map<String, String> configs) {
    public NewTopics {
      require(partitions >= 1, "new-topics.partitions must be at least 1", partitions);
    }
  }

  public RelaySettings {
    require(lease.compareTo(Duration.ofSeconds(3)) >= 0, "lease must be at least 3s", lease);
    require(lease.compareTo(Duration.ofHours(1)) <= 0, "lease must be at most 1h", lease);
    require(!retention.isNegative(), "retention must not be negative", retention);
    require(
        maxTransactionEvents >= 1,
        "max-transaction-events must be at least 1",
        maxTransactionEvents);
  }

  private static void require(boolean holds, String rule, Object found) {
    if (!holds) {
      throw new IllegalArgumentException("waybill.relay." + rule + ", but is " + found);
    }
  }
}
