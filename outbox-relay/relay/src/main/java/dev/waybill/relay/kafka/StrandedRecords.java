package dev.waybill.relay.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.waybill.events.HeaderNames;
import dev.waybill.relay.KafkaClients;
import dev.waybill.relay.protocol.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/** Reads back the relay's records from spans that it has aborted, to send them again. */
final class StrandedRecords implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Consumer<byte[], byte[]> consumer;
  private final String positionTopic;
  private final UnaryOperator<Set<String>> ownAmong;

  StrandedRecords(KafkaClients clients, String positionTopic, UnaryOperator<Set<String>> ownAmong) {
    Map<String, Object> settings = clients.consumer();
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted");
    this.consumer = new KafkaConsumer<>(settings);
    this.positionTopic = positionTopic;
    this.ownAmong = ownAmong;
  }

  List<ProducerRecord<byte[], byte[]>> copiesIn(Span span) {
    TopicPartition partition = new TopicPartition(span.topic(), span.partition());
    consumer.assign(List.of(partition));
    consumer.seek(partition, span.from());
    List<ProducerRecord<byte[], byte[]>> copies = new ArrayList<>();
    boolean sawFirst = false;
    while (consumer.position(partition) < span.to()) {
      List<ConsumerRecord<byte[], byte[]>> records = consumer.poll(PATIENCE).records(partition);
      Set<String> own =
          ownAmong.apply(records.stream().map(StrandedRecords::sequence).collect(toSet()));
      for (ConsumerRecord<byte[], byte[]> record : records) {
        sawFirst |= record.offset() == span.from();
        if (record.offset() < span.to()
            && (span.topic().equals(positionTopic) || own.contains(sequence(record)))) {
          copies.add(
              new ProducerRecord<>(
                  span.topic(), span.partition(), record.key(), record.value(), record.headers()));
        }
      }
    }
    if (!sawFirst) {
      throw new IllegalStateException("Kafka has deleted the stranded records of " + span);
    }
    return copies;
  }

  /** Empty for a record that no relay sent. */
  private static String sequence(ConsumerRecord<byte[], byte[]> record) {
    Header header = record.headers().lastHeader(HeaderNames.SEQUENCE);
    boolean replay = record.headers().lastHeader(HeaderNames.REPLAY) != null;
    return replay || header == null || header.value() == null
        ? ""
        : new String(header.value(), UTF_8);
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
