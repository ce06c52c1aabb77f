package dev.waybill.relay;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * The settings of the relay's Kafka clients: its defaults, then the user's, then the fixed ones.
 */
public final class KafkaClients {
  private static final Set<String> REFUSED =
      Set.of(
          "acks",
          "allow.auto.create.topics",
          "auto.offset.reset",
          "bootstrap.servers",
          "enable.auto.commit",
          "enable.idempotence",
          "group.id",
          "interceptor.classes",
          "isolation.level",
          "key.deserializer",
          "key.serializer",
          "partitioner.class",
          "partitioner.ignore.keys",
          "transaction.two.phase.commit.enable",
          "transactional.id",
          "value.deserializer",
          "value.serializer");

  private final Map<String, String> given;

  /**
   * Takes more client settings by their Kafka names.
   *
   * @throws IllegalArgumentException if a setting would break a promise
   */
  public KafkaClients(String bootstrapServers, Map<String, String> properties) {
    if (bootstrapServers.isBlank()) {
      throw new IllegalArgumentException("The relay needs Kafka's address, as HOST:PORT[,...]");
    }
    for (String name : properties.keySet()) {
      if (REFUSED.contains(name)) {
        throw new IllegalArgumentException(
            "The Kafka setting '" + name + "' would break the relay's promises. Remove it.");
      }
    }
    given = new HashMap<>(properties);
    given.put(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
  }

  public Map<String, Object> admin() {
    return over(Map.of(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000));
  }

  /** For a {@code read_committed} reader of bytes that is in no group. */
  public Map<String, Object> consumer() {
    return over(
        Map.of(
            ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
            10_000,
            ConsumerConfig.ISOLATION_LEVEL_CONFIG,
            "read_committed",
            ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
            false,
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
            "earliest",
            ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
            false,
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
            20,
            ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG,
            ByteArrayDeserializer.class,
            ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG,
            ByteArrayDeserializer.class));
  }

  /** For a transactional producer of bytes. */
  public Map<String, Object> producer(String transactionalId) {
    Map<String, Object> defaults = new HashMap<>();
    defaults.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
    defaults.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    defaults.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    defaults.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    defaults.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
    // Each transaction ends with a flush, so lingering only fills batches and delays nothing.
    defaults.put(ProducerConfig.LINGER_MS_CONFIG, 50);
    // Above the outbox's limit for a row, so that a topic's own limit is the one that counts.
    defaults.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 12 * 1024 * 1024);
    // A transaction that follows another at once waits this long.
    defaults.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 1);
    defaults.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 10_000);
    defaults.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 12_000);
    defaults.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 30_000);
    return over(defaults);
  }

  private Map<String, Object> over(Map<String, Object> defaults) {
    Map<String, Object> settings = new HashMap<>(defaults);
    settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 8_000);
    settings.put(AdminClientConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    settings.putAll(given);
    return settings;
  }
}
