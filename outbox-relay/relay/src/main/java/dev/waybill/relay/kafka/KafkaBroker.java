package dev.waybill.relay.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.waybill.relay.Installation;
import dev.waybill.relay.RelaySettings;
import dev.waybill.relay.protocol.Broker;
import dev.waybill.relay.protocol.EventRef;
import dev.waybill.relay.protocol.Position;
import dev.waybill.relay.protocol.Span;
import dev.waybill.relay.protocol.UsedTopics;
import dev.waybill.store.Message;
import dev.waybill.store.held.Delivery;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One term's Kafka clients. */
public final class KafkaBroker implements Broker, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaBroker.class);
  private static final byte[] FILLER_KEY = "waybill-abort".getBytes(UTF_8);

  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final RelaySettings settings;
  private final String positionTopicName;
  private final UsedTopics usedTopics;
  private final Runnable renewLease;
  private final Admin admin;
  private final TopicCreator creator;
  private final PositionTopic positions;
  private final Markers markers;
  private final Producer<byte[], byte[]> producer;
  private Receipts receipts = new Receipts();

  /** Returns once Kafka has answered, so that a relay that cannot reach it never takes the lock. */
  public KafkaBroker(
      RelaySettings settings,
      Installation installation,
      UsedTopics usedTopics,
      Runnable renewLease) {
    this.usedTopics = usedTopics;
    this.settings = settings;
    this.positionTopicName = installation.positionTopic();
    this.renewLease = renewLease;
    try {
      Admin opened = Admin.create(settings.kafka().admin());
      admin = opened;
      closers.push(() -> opened.close(Duration.ZERO));
      positions = new PositionTopic(positionTopicName, settings.kafka());
      closers.push(positions::close);
      markers = new Markers(admin, installation.transactionalId());
      creator = new TopicCreator(admin);
      ensurePositionTopic(creator);
      Producer<byte[], byte[]> made =
          new KafkaProducer<>(settings.kafka().producer(installation.transactionalId()));
      producer = made;
      closers.push(() -> made.close(Duration.ZERO));
    } catch (RuntimeException e) {
      close();
      throw new IllegalStateException("Kafka", e);
    }
  }

  private void ensurePositionTopic(TopicCreator with) {
    NewTopic definition = positions.definition(settings.newTopics().replicationFactor());
    with.ensure(List.of(positionTopicName), _ -> definition, renewLease);
  }

  @Override
  public Last last() {
    List<String> topics = new ArrayList<>(usedTopics.all());
    topics.add(positionTopicName);
    return markers.findIn(topics, renewLease);
  }

  @Override
  public void fence() {
    producer.initTransactions();
    List<Span> unmarked = last().unmarked();
    if (!unmarked.isEmpty()) {
      LOG.warn("Aborting what Kafka left unmarked in {}", unmarked);
      begin();
      // A marker ends all that its producer has open in a partition, but goes only where it wrote.
      send(
          unmarked, span -> new ProducerRecord<>(span.topic(), span.partition(), FILLER_KEY, null));
      flush();
      abort();
    }
  }

  @Override
  public boolean resend(List<Span> spans, Function<List<EventRef>, Set<EventRef>> ownAmong) {
    try (var stranded = new StrandedRecords(settings.kafka(), positionTopicName, ownAmong)) {
      if (!spans.stream().allMatch(stranded::read)) {
        return false;
      }
      LOG.warn(
          "Sending {} records again, which Kafka committed but did not mark",
          stranded.copies().size());
      begin();
      send(stranded.copies(), copy -> copy);
      flush();
      commit();
      return true;
    }
  }

  @Override
  public Optional<Position> readPosition() {
    // It may have gone while this relay stood by.
    ensurePositionTopic(new TopicCreator(admin));
    return positions.read(admin, renewLease);
  }

  @Override
  public Optional<Refusal> prepare(List<Delivery> deliveries, @Nullable Position position) {
    begin();
    try {
      // The lease is not renewed here: a leader that Kafka leaves waiting should lose it.
      Set<String> topics = topicsOf(deliveries);
      creator.ensure(topics, this::definition, () -> {});
      usedTopics.add(topics);
      send(SendOrder.of(deliveries, partitionsOf(topics)), KafkaBroker::record);
      send(Stream.ofNullable(position).toList(), positions::record);
      flush();
      return Optional.empty();
    } catch (KafkaException e) {
      Refusal refusal = Refusals.in(e).orElseThrow(() -> new IllegalStateException("Kafka", e));
      abort();
      return Optional.of(refusal);
    }
  }

  private void begin() {
    receipts = new Receipts();
    producer.beginTransaction();
  }

  private <T> void send(List<T> items, Function<T, ProducerRecord<byte[], byte[]>> toRecord) {
    for (int i = 0; i < items.size() && !receipts.hasFailure(); i++) {
      var _ = producer.send(toRecord.apply(items.get(i)), receipts);
    }
  }

  private void flush() {
    producer.flush();
    receipts.requireNoFailure();
  }

  @Override
  public void commit() {
    producer.commitTransaction();
    markers.await(receipts.written());
  }

  @Override
  public void abort() {
    producer.abortTransaction();
    markers.await(receipts.written());
  }

  private static Set<String> topicsOf(List<Delivery> deliveries) {
    Set<String> topics = new HashSet<>();
    deliveries.forEach(delivery -> topics.add(delivery.topic()));
    return topics;
  }

  private Map<String, Integer> partitionsOf(Set<String> topics) {
    return topics.stream()
        .collect(toMap(topic -> topic, topic -> producer.partitionsFor(topic).size()));
  }

  private NewTopic definition(String name) {
    RelaySettings.NewTopics newTopics = settings.newTopics();
    return new NewTopic(
            name,
            Optional.of(newTopics.partitions()),
            Optional.ofNullable(newTopics.replicationFactor()))
        .configs(newTopics.configs());
  }

  private static ProducerRecord<byte[], byte[]> record(Delivery delivery) {
    Message message = delivery.message();
    var record = new ProducerRecord<>(delivery.topic(), message.key(), message.value());
    for (Message.Header header : message.headers()) {
      record.headers().add(new PlainHeader(header.name(), header.value()));
    }
    return record;
  }

  /** Kafka's own header has volatile fields, which cost a twentieth of the relay's time. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record PlainHeader(String key, byte @Nullable [] value) implements Header {}

  @Override
  public void close() {
    // A client that closes on an interrupted thread throws before it has let go of everything.
    boolean interrupted = Thread.interrupted();
    closers.forEach(Runnable::run);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
