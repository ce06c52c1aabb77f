package dev.waybill.server.audit;

import dev.waybill.server.access.Cluster;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/**
 * What a topic may have dropped by its own rules.
 *
 * @param horizon an event written before it may have expired
 */
record Retention(String topic, boolean exists, boolean compacted, Instant horizon) {

  static Retention of(Cluster cluster, String topic, List<TopicPartition> partitions) {
    if (partitions.isEmpty()) {
      return new Retention(topic, false, false, Instant.MIN);
    }
    Map<String, String> settings = cluster.settings(ConfigResource.Type.TOPIC, topic);
    long millis = Long.parseLong(settings.getOrDefault(TopicConfig.RETENTION_MS_CONFIG, "-1"));
    Instant horizon = millis < 0 ? Instant.MIN : Instant.now().minusMillis(millis);
    if (Long.parseLong(settings.getOrDefault(TopicConfig.RETENTION_BYTES_CONFIG, "-1")) >= 0) {
      Instant bySize = trimmedBefore(cluster, partitions);
      horizon = bySize.isAfter(horizon) ? bySize : horizon;
    }
    String policy = settings.getOrDefault(TopicConfig.CLEANUP_POLICY_CONFIG, "");
    return new Retention(topic, true, policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT), horizon);
  }

  /** The time of the first record that is left, in the partition that was trimmed the furthest. */
  private static Instant trimmedBefore(Cluster cluster, List<TopicPartition> partitions) {
    Map<TopicPartition, OffsetSpec> trimmed = new HashMap<>();
    cluster
        .offsets(partitions, OffsetSpec.earliest())
        .forEach((partition, start) -> {
          if (start > 0) {
            trimmed.put(partition, OffsetSpec.forTimestamp(0));
          }
        });
    return Cluster.await(cluster.admin().listOffsets(trimmed).all()).values().stream()
        .map(first -> Instant.ofEpochMilli(first.timestamp()))
        .max(Comparator.naturalOrder())
        .orElse(Instant.MIN);
  }

  Journey.Stop explain(Instant writtenAt) {
    if (compacted || writtenAt.isBefore(horizon)) {
      String rule = compacted ? " is compacted" : " no longer keeps records of that age";
      return new Journey.Stop(Journey.KAFKA, Outcome.TOO_OLD, topic + rule);
    }
    String detail = exists ? " has no record of it" : " does not exist";
    return new Journey.Stop(Journey.KAFKA, Outcome.MISSING, "relayed, but " + topic + detail);
  }
}
