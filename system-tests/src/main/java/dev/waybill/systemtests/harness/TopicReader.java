package dev.waybill.systemtests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A read_committed reader of whole topics, which need not exist yet. It reads only when asked. */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(20);

  private final KafkaConsumer<String, byte[]> consumer;
  private final Set<String> unfound;
  private final Consumer<ConsumerRecord<String, byte[]>> sink;

  public TopicReader(
      String kafka, Collection<String> topics, Consumer<ConsumerRecord<String, byte[]>> sink) {
    this.unfound = new HashSet<>(topics);
    this.sink = sink;
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            kafka,
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "allow.auto.create.topics",
            false,
            "max.poll.records",
            10_000,
            "fetch.max.wait.ms",
            100,
            "receive.buffer.bytes",
            -1);
    consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
  }

  /** A header's value, or empty text if the record has none of that name. */
  public static String header(ConsumerRecord<?, ?> record, String name) {
    Header header = record.headers().lastHeader(name);
    return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
  }

  /** Hands on one batch, if any comes within a moment, and returns whether one did. */
  public boolean poll() {
    findTopics();
    if (consumer.assignment().isEmpty()) {
      return false;
    }
    var records = consumer.poll(POLL);
    records.forEach(sink);
    return !records.isEmpty();
  }

  /** Reads until the condition holds. */
  public void readUntil(String what, BooleanSupplier condition) {
    Wait.until(
        what,
        () -> {
          boolean more = true;
          while (more && !condition.getAsBoolean()) {
            more = poll();
          }
          return condition.getAsBoolean();
        });
  }

  /** Reads all that has been committed so far. */
  public void readToEnd() {
    findTopics();
    Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
    readUntil(
        "the end of the topics",
        () ->
            ends.entrySet().stream()
                .allMatch(it -> consumer.position(it.getKey()) >= it.getValue()));
  }

  /** How far the topics can be read, without reading them: records, and transactions' markers. */
  public long committedOffsets() {
    findTopics();
    return consumer.endOffsets(consumer.assignment()).values().stream().mapToLong(it -> it).sum();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private void findTopics() {
    for (String topic : List.copyOf(unfound)) {
      try {
        var partitions = new ArrayList<>(consumer.assignment());
        for (var found : consumer.partitionsFor(topic, Duration.ofSeconds(2))) {
          partitions.add(new TopicPartition(topic, found.partition()));
          unfound.remove(topic);
        }
        consumer.assign(partitions);
      } catch (TimeoutException brokerAway) {
        return;
      }
    }
  }
}
