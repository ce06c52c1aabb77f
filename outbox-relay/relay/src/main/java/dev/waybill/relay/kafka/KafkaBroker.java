package dev.waybill.relay.kafka;

import static java.util.stream.Collectors.toMap;

import dev.waybill.relay.Installation;
import dev.waybill.relay.RelaySettings;
import dev.waybill.relay.protocol.Broker;
import dev.waybill.relay.protocol.Position;
import dev.waybill.store.Message;
import dev.waybill.store.held.Delivery;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** One term's Kafka clients. */
public final class KafkaBroker implements Broker, AutoCloseable {
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final RelaySettings.NewTopics newTopics;
  private final String positionTopicName;
  private final Runnable renewLease;
  private final Admin admin;
  private final TopicCreator creator;
  private final PositionTopic positions;
  private final Producer<byte[], byte[]> producer;

  /** Returns once Kafka has answered, so that a relay that cannot reach it never takes the lock. */
  public KafkaBroker(RelaySettings settings, Installation installation, Runnable renewLease) {
    this.newTopics = settings.newTopics();
    this.positionTopicName = installation.positionTopic();
    this.renewLease = renewLease;
    try {
      Admin opened = Admin.create(settings.kafka().admin());
      admin = opened;
      closers.push(() -> opened.close(Duration.ZERO));
      positions = new PositionTopic(positionTopicName, settings.kafka());
      closers.push(positions::close);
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
    NewTopic definition = positions.definition(newTopics.replicationFactor());
    with.ensure(List.of(positionTopicName), name -> definition, renewLease);
  }

  @Override
  public void fence() {
    producer.initTransactions();
  }

  @Override
  public Optional<Position> readPosition() {
    // It may have gone while this relay stood by.
    ensurePositionTopic(new TopicCreator(admin));
    return positions.read(admin, renewLease);
  }

  @Override
  public Optional<Refusal> prepare(List<Delivery> deliveries, @Nullable Position position) {
    producer.beginTransaction();
    try {
      // The lease is not renewed here: a leader that Kafka leaves waiting should lose it.
      Set<String> topics = topicsOf(deliveries);
      creator.ensure(topics, this::definition, () -> {});
      send(SendOrder.of(deliveries, partitionsOf(topics)), position);
      return Optional.empty();
    } catch (KafkaException e) {
      Refusal refusal = Refusals.in(e).orElseThrow(() -> new IllegalStateException("Kafka", e));
      producer.abortTransaction();
      return Optional.of(refusal);
    }
  }

  private void send(List<Delivery> deliveries, @Nullable Position position) {
    AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    Callback callback =
        (metadata, exception) -> {
          if (exception != null) {
            failure.compareAndSet(null, exception);
          }
        };
    for (int i = 0; i < deliveries.size() && failure.get() == null; i++) {
      var unused = producer.send(record(deliveries.get(i)), callback);
    }
    if (position != null && failure.get() == null) {
      var unused = producer.send(positions.record(position), callback);
    }
    producer.flush();
    if (failure.get() != null) {
      throw new KafkaException(failure.get());
    }
  }

  @Override
  public void commit() {
    // If this times out, its outcome is unknown. The next takeover reads it from the position.
    producer.commitTransaction();
  }

  @Override
  public void abort() {
    producer.abortTransaction();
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
