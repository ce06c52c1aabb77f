package dev.waybill.relay.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.relay.KafkaClients;
import dev.waybill.relay.protocol.Position;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The compacted topic whose last committed record is the position. */
final class PositionTopic implements AutoCloseable {
  private static final byte[] KEY = "position".getBytes(UTF_8);
  private static final long READ_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(15);

  private final TopicPartition partition;
  private final Consumer<byte[], byte[]> consumer;

  PositionTopic(String name, KafkaClients clients) {
    this.partition = new TopicPartition(name, 0);
    this.consumer = new KafkaConsumer<>(clients.consumer());
  }

  NewTopic definition(@Nullable Short replicationFactor) {
    // Small segments, because the one being written is never compacted.
    return new NewTopic(partition.topic(), Optional.of(1), Optional.ofNullable(replicationFactor))
        .configs(Map.of("cleanup.policy", "compact", "segment.bytes", "16777216"));
  }

  ProducerRecord<byte[], byte[]> record(Position position) {
    return new ProducerRecord<>(partition.topic(), 0, KEY, PositionFormat.write(position));
  }

  /** Reads back from the high watermark: the last stable offset can lag behind a commit. */
  Optional<Position> read(Admin admin, Runnable whileWaiting) {
    long end =
        Futures.await(
                admin
                    .listOffsets(Map.of(partition, OffsetSpec.latest()))
                    .partitionResult(partition),
                whileWaiting)
            .offset();
    consumer.assign(List.of(partition));
    long start = consumer.beginningOffsets(List.of(partition)).getOrDefault(partition, 0L);
    for (long window = 64; end > start; window *= 16) {
      long from = Math.max(start, end - window);
      Optional<Position> last = lastBetween(from, end, whileWaiting);
      if (last.isPresent()) {
        return last;
      }
      end = from;
    }
    return Optional.empty();
  }

  private Optional<Position> lastBetween(long from, long end, Runnable whileWaiting) {
    long deadline = System.nanoTime() + READ_TIMEOUT_NANOS;
    byte[] last = null;
    consumer.seek(partition, from);
    while (consumer.position(partition) < end) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(20))) {
        last = record.value();
      }
      whileWaiting.run();
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException("Could not read to the end of " + partition.topic());
      }
    }
    return Optional.ofNullable(last).map(PositionFormat::read);
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
