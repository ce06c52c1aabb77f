package dev.waybill.inbox;

import org.springframework.kafka.core.DefaultKafkaConsumerFactory;

/**
 * A bean that adjusts the Kafka client of each inbox consumer, for instance to add an interceptor
 * or a post-processor. The application's own consumer factory is a separate one.
 */
@FunctionalInterface
public interface InboxKafkaCustomizer {

  void customize(String consumer, DefaultKafkaConsumerFactory<byte[], byte[]> factory);
}
