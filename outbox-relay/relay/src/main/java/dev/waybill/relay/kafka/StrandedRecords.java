package dev.waybill.relay.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.HeaderNames;
import dev.waybill.relay.KafkaClients;
import dev.waybill.relay.protocol.EventRef;
import dev.waybill.relay.protocol.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final Pattern ID_AND_SEQUENCE =
      Pattern.compile(
          "(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}) \\d{13}\\.(\\d{15})\\.\\d{3}");

  private final Consumer<byte[], byte[]> consumer;
  private final String positionTopic;
  private final Function<List<EventRef>, Set<EventRef>> ownAmong;
  private final List<ProducerRecord<byte[], byte[]>> copies = new ArrayList<>();

  StrandedRecords(
      KafkaClients clients,
      String positionTopic,
      Function<List<EventRef>, Set<EventRef>> ownAmong) {
    Map<String, Object> settings = clients.consumer();
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted");
    this.consumer = new KafkaConsumer<>(settings);
    this.positionTopic = positionTopic;
    this.ownAmong = ownAmong;
  }

  List<ProducerRecord<byte[], byte[]>> copies() {
    return copies;
  }

  /** Adds to the copies. Returns false if Kafka no longer has the span. */
  boolean read(Span span) {
    TopicPartition partition = new TopicPartition(span.topic(), span.partition());
    if (consumer.partitionsFor(span.topic()).size() <= span.partition()
        || consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L) < span.to()) {
      return false;
    }
    consumer.assign(List.of(partition));
    consumer.seek(partition, span.from());
    boolean sawFirst = false;
    for (long at = span.from(); at < span.to(); at = consumer.position(partition)) {
      List<ConsumerRecord<byte[], byte[]>> records =
          consumer.poll(PATIENCE).records(partition).stream()
              .filter(record -> record.offset() < span.to())
              .toList();
      if (consumer.position(partition) == at) {
        throw new IllegalStateException("Could not read the stranded records in " + span);
      }
      sawFirst |= !records.isEmpty() && records.getFirst().offset() == span.from();
      copyOwn(records);
    }
    return sawFirst;
  }

  private void copyOwn(List<ConsumerRecord<byte[], byte[]>> records) {
    Set<EventRef> own =
        ownAmong.apply(records.stream().flatMap(record -> eventIn(record).stream()).toList());
    for (ConsumerRecord<byte[], byte[]> record : records) {
      if (record.topic().equals(positionTopic)
          || eventIn(record).filter(own::contains).isPresent()) {
        copies.add(
            new ProducerRecord<>(
                record.topic(),
                record.partition(),
                record.key(),
                record.value(),
                record.headers()));
      }
    }
  }

  /** Empty for a record that no relay sent. */
  private static Optional<EventRef> eventIn(ConsumerRecord<byte[], byte[]> record) {
    Matcher event =
        ID_AND_SEQUENCE.matcher(
            text(record, HeaderNames.ID) + " " + text(record, HeaderNames.SEQUENCE));
    return event.matches() && record.headers().lastHeader(HeaderNames.REPLAY) == null
        ? Optional.of(new EventRef(UUID.fromString(event.group(1)), Long.parseLong(event.group(2))))
        : Optional.empty();
  }

  private static String text(ConsumerRecord<byte[], byte[]> record, String name) {
    Header header = record.headers().lastHeader(name);
    return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
