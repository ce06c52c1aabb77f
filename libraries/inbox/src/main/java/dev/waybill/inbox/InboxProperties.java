package dev.waybill.inbox;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The inbox's settings.
 *
 * @param enabled Whether to run the application's handlers.
 * @param retention How long to keep processed ids and the guard's audit record. Keep it above the
 *     outbox's retention, so that anything that can be replayed is recognised.
 * @param pruneInterval How often to delete what is older than the retention.
 * @param kafka Kafka client properties for the inbox alone, on top of the connection settings under
 *     spring.kafka.
 * @param defaults Settings for all consumers.
 * @param consumers Settings by consumer name, each in place of the same one under defaults.
 */
@ConfigurationProperties(prefix = "waybill.inbox", ignoreUnknownFields = false)
record InboxProperties(
    @DefaultValue("true") boolean enabled,
    @DefaultValue("35d") Duration retention,
    @DefaultValue("1h") Duration pruneInterval,
    @DefaultValue Map<String, String> kafka,
    @DefaultValue @NestedConfigurationProperty ConsumerSettings defaults,
    @DefaultValue Map<String, ConsumerSettings> consumers) {

  InboxProperties {
    ConsumerSettings.requirePositive("retention", retention.toMillis());
    ConsumerSettings.requirePositive("prune-interval", pruneInterval.toMillis());
  }

  /**
   * A consumer that is switched off may be unknown, because the same switch can remove its bean.
   */
  void refuseStrangers(List<String> known) {
    consumers.forEach((name, settings) -> {
      // An environment variable drops a name's hyphens, or is read only up to the first.
      if (known.stream()
          .anyMatch(
              one -> (one + "-").startsWith(name + "-") || one.replace("-", "").equals(name))) {
        return;
      }
      String problem =
          "waybill.inbox.consumers.%s has no effect: the consumers here are %s."
              .formatted(name, known);
      if (settings.enabled()) {
        throw new InboxSetupException(problem, "Correct the name, or remove those settings.");
      }
      LoggerFactory.getLogger(InboxProperties.class).warn(problem);
    });
  }
}
