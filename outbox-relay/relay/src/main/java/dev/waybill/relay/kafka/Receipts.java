package dev.waybill.relay.kafka;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Kafka's answers to the sends of one transaction. */
final class Receipts implements Callback {
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private final Map<TopicPartition, Long> written = new ConcurrentHashMap<>();

  /** Of the producer's own thread, which answers for a partition's batch at a time. */
  private @Nullable RecordMetadata noted;

  @Override
  public void onCompletion(RecordMetadata record, @Nullable Exception exception) {
    if (exception != null) {
      failure.compareAndSet(null, exception);
      if (exception instanceof RetriableException) {
        // It may have been written, at any offset.
        note(record, Long.MAX_VALUE);
      }
    } else if (noted == null
        || record.partition() != noted.partition()
        || !record.topic().equals(noted.topic())) {
      noted = record;
      note(record, record.hasOffset() ? record.offset() : Long.MAX_VALUE);
    }
  }

  private void note(RecordMetadata record, long offset) {
    written.put(new TopicPartition(record.topic(), record.partition()), offset);
  }

  boolean hasFailure() {
    return failure.get() != null;
  }

  void requireNoFailure() {
    if (hasFailure()) {
      throw new KafkaException(failure.get());
    }
  }

  /** For each partition, an offset that is not below the transaction's first record there. */
  Map<TopicPartition, Long> written() {
    return written;
  }
}
