package dev.waybill.relay.autoconfigure;

import dev.waybill.events.Topics;
import dev.waybill.relay.Database;
import dev.waybill.relay.KafkaClients;
import dev.waybill.relay.RelaySettings;
import dev.waybill.store.held.Backoff;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The relay's settings.
 *
 * @param enabled Whether this process runs a relay.
 * @param databaseUrl JDBC URL of the primary, direct and not through a pooler. It may list several
 *     hosts.
 * @param jdbcProperties More settings of the PostgreSQL driver, such as user and password.
 * @param kafka Kafka's bootstrap servers.
 * @param kafkaProperties More settings of the Kafka clients, such as security.protocol.
 * @param name Tells this relay from the others. By default its process id and host.
 * @param lease How long a leader may be silent before a standby takes over.
 * @param retention How long sent events stay in the outbox. Zero deletes them once sent.
 * @param maxTransactionEvents A Kafka transaction takes no more rows once it has this many events,
 *     and as many again for every 50 topics that they go to.
 */
@ConfigurationProperties("waybill.relay")
public record RelayProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable String databaseUrl,
    @DefaultValue Map<String, String> jdbcProperties,
    @Nullable String kafka,
    @DefaultValue Map<String, String> kafkaProperties,
    @Nullable String name,
    @DefaultValue("5s") Duration lease,
    @DefaultValue("30d") Duration retention,
    @DefaultValue("5000") int maxTransactionEvents,
    @DefaultValue NewTopics newTopics,
    @DefaultValue Retry backoff) {

  /**
   * How missing topics are created.
   *
   * @param partitions Partitions of a new topic.
   * @param replicationFactor Replicas of a new topic. By default the cluster's.
   * @param configs Settings of a new topic, such as retention.ms.
   */
  public record NewTopics(
      @DefaultValue("6") int partitions,
      @Nullable Short replicationFactor,
      @DefaultValue Map<String, String> configs) {}

  /**
   * The waits while the database or the broker is away.
   *
   * @param initial The first wait.
   * @param multiplier By how much each wait exceeds the last. 1 gives a fixed wait.
   * @param max The longest wait.
   */
  public record Retry(
      @DefaultValue("250ms") Duration initial,
      @DefaultValue("2") double multiplier,
      @DefaultValue("5s") Duration max) {}

  /** Throws {@link IllegalArgumentException} for a setting that is missing or wrong. */
  public RelaySettings toSettings(Topics topics) {
    return new RelaySettings(
        name != null ? name : ManagementFactory.getRuntimeMXBean().getName(),
        new Database(required(databaseUrl, "database-url"), jdbcProperties),
        new KafkaClients(required(kafka, "kafka"), kafkaProperties),
        topics,
        new RelaySettings.NewTopics(
            newTopics.partitions(), newTopics.replicationFactor(), newTopics.configs()),
        lease,
        retention,
        new Backoff(backoff.initial(), backoff.multiplier(), backoff.max(), 0.2),
        maxTransactionEvents);
  }

  private static String required(@Nullable String value, String setting) {
    if (value == null) {
      throw new IllegalArgumentException("waybill.relay." + setting + " is not set");
    }
    return value;
  }

  /** Leaves out the settings, which hold secrets. */
  @Override
  public String toString() {
    return "RelayProperties";
  }
}
