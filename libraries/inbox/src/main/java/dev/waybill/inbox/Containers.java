package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.event.ListenerContainerIdleEvent;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListenerContainer;

/** Builds Spring Kafka containers that share only connection settings with the application's. */
final class Containers {
  private static final long TICK_MILLIS = 50;

  /** Without these the inbox would see aborted records, or skip lost ones in silence. */
  private static final Map<String, Object> FIXED =
      Map.of(
          ConsumerConfig.ISOLATION_LEVEL_CONFIG,
          "read_committed",
          ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
          "none",
          ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
          false,
          ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
          false);

  private static final Map<String, Object> DEFAULTS =
      Map.of(
          ConsumerConfig.METADATA_MAX_AGE_CONFIG, 1000,
          ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000,
          ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 500,
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 250,
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 8 << 20);

  private final Map<String, Object> client = new HashMap<>(DEFAULTS);
  private final List<InboxKafkaCustomizer> customizers;
  private final int recordsPerPoll;

  Containers(
      KafkaAdmin application,
      Map<String, String> overrides,
      List<InboxKafkaCustomizer> customizers) {
    for (String name : overrides.keySet()) {
      if (FIXED.containsKey(name) || name.equals(ConsumerConfig.GROUP_ID_CONFIG)) {
        throw new InboxSetupException(
            "waybill.inbox.kafka sets " + name + ", on which the inbox's guarantees depend.",
            "Remove that setting.");
      }
    }
    client.putAll(application.getConfigurationProperties());
    client.remove(ConsumerConfig.CLIENT_ID_CONFIG);
    client.putAll(overrides);
    this.customizers = customizers;
    String poll = ConsumerConfig.MAX_POLL_RECORDS_CONFIG;
    recordsPerPoll =
        overrides.containsKey(poll)
            ? (Integer) ConfigDef.parseType(poll, overrides.get(poll), ConfigDef.Type.INT)
            : Intake.RECORDS_PER_POLL;
  }

  Admin newAdmin() {
    Map<String, Object> settings = new HashMap<>(client);
    settings.entrySet().removeAll(DEFAULTS.entrySet());
    return Admin.create(settings);
  }

  int recordsPerPoll(InboxConsumer consumer) {
    return Math.min(recordsPerPoll, consumer.settings().batchSize());
  }

  MessageListenerContainer create(InboxConsumer consumer, int thread, PartitionReader reader) {
    Map<String, Object> settings = new HashMap<>(client);
    settings.putAll(FIXED);
    settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, recordsPerPoll(consumer));
    var factory =
        new DefaultKafkaConsumerFactory<>(
            settings, ByteArrayDeserializer::new, ByteArrayDeserializer::new);
    customizers.forEach(customizer -> customizer.customize(consumer.name(), factory));

    // A pattern finds a topic when it appears, and does not fill the log until then.
    var properties =
        new ContainerProperties(
            Pattern.compile(
                consumer.subscriptions().all().stream()
                    .map(subscription -> Pattern.quote(subscription.topic()))
                    .collect(Collectors.joining("|"))));
    properties.setGroupId(consumer.groupId());
    properties.setMessageListener(reader);
    properties.setConsumerRebalanceListener(reader);
    properties.setAckMode(ContainerProperties.AckMode.MANUAL);
    properties.setAssignmentCommitOption(ContainerProperties.AssignmentCommitOption.NEVER);
    properties.setPollTimeout(TICK_MILLIS);
    properties.setIdleEventInterval(TICK_MILLIS / 2);
    properties.setNoPollThreshold(Duration.ofMinutes(1).toMillis() / (float) TICK_MILLIS);
    properties.setAuthExceptionRetryInterval(Duration.ofSeconds(5));
    properties.setMicrometerEnabled(false);

    var container = new KafkaMessageListenerContainer<>(factory, properties);
    container.setBeanName("waybill-" + consumer.name() + "-" + thread);
    container.setCommonErrorHandler(reader);
    container.setApplicationEventPublisher(event -> {
      if (event instanceof ListenerContainerIdleEvent idle) {
        reader.onIdle(requireNonNull(idle.getConsumer()));
      }
    });
    return container;
  }
}
