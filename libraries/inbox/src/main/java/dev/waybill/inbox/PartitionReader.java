package dev.waybill.inbox;

import dev.waybill.events.EventCodec;
import dev.waybill.store.held.Backoff;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.listener.BatchConsumerAwareMessageListener;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ConsumerAwareRebalanceListener;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.support.Acknowledgment;

/**
 * What one Kafka consumer thread does. It is either reading, or suspended with its partitions
 * paused. Every kind of trouble suspends it, and the only way back is to seek to what the database
 * says, so no error can skip a record. It keeps polling meanwhile, and so stays in its group.
 */
final class PartitionReader
    implements BatchConsumerAwareMessageListener<byte[], byte[]>,
        ConsumerAwareRebalanceListener,
        CommonErrorHandler {
  private static final Logger log = LoggerFactory.getLogger(PartitionReader.class);
  private static final Duration TIME_BETWEEN_POLLS = Duration.ofSeconds(2);
  private static final Duration TIME_FOR_HELD_EVENTS = Duration.ofMillis(500);
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);
  private static final Backoff OUTAGE =
      new Backoff(Duration.ofMillis(100), 2, Duration.ofSeconds(5), 0.2);

  private final InboxConsumer consumer;
  private final StartingPoints startingPoints;
  private final Cursor cursor = new Cursor();
  private final Intake intake;
  private final NewEvents newEvents;
  private final DueEvents dueEvents;
  private final BrokerProbe broker;

  private boolean reading;
  private Deadline nextCheck = Deadline.now();
  private int failuresInARow;
  private long processedAtLastFailure;
  private @Nullable String haltedBy;
  private Map<TopicPartition, Long> committed = Map.of();
  private volatile @Nullable String waitingFor;

  PartitionReader(InboxConsumer consumer, EventCodec codec, Admin admin, int recordsPerPoll) {
    this.consumer = consumer;
    this.startingPoints = new StartingPoints(consumer, admin);
    var decoder =
        new RecordDecoder(consumer.subscriptions(), codec, consumer.settings().skipTombstones());
    this.intake = new Intake(decoder, consumer.settings().batchSize(), recordsPerPoll);
    this.broker = new BrokerProbe(admin, consumer.name());
    this.newEvents = new NewEvents(consumer, cursor);
    this.dueEvents = new DueEvents(consumer, decoder);
  }

  /** The outage that this thread is waiting out, if any. */
  @Nullable String waitingFor() {
    return broker.isUnreachable() ? "Kafka does not answer" : waitingFor;
  }

  @Override
  public boolean wantsPollResult() {
    return true;
  }

  @Override
  public void onMessage(
      ConsumerRecords<byte[], byte[]> records,
      @Nullable Acknowledgment unused,
      Consumer<byte[], byte[]> kafka) {
    try {
      broker.answered();
      intake.add(records);
      if (intake.isDrained() || intake.isFull()) {
        takeBatch(kafka);
      }
    } catch (RuntimeException e) {
      suspend(kafka, e);
    }
  }

  @Override
  public void onMessage(
      List<ConsumerRecord<byte[], byte[]>> records, @Nullable Consumer<?, ?> kafka) {
    throw new UnsupportedOperationException("This listener takes the poll's whole result");
  }

  void onIdle(Consumer<?, ?> kafka) {
    try {
      broker.probeIfDue();
      if (reading) {
        finishReading(kafka);
      } else if (nextCheck.hasPassed()) {
        resume(kafka);
      }
    } catch (RuntimeException e) {
      suspend(kafka, e);
    }
  }

  @Override
  public void onPartitionsAssigned(Consumer<?, ?> kafka, Collection<TopicPartition> partitions) {
    // A placeholder, never read from: a partition without any position fails the poll.
    partitions.forEach(partition -> kafka.seek(partition, 0));
    pause(kafka, Duration.ZERO);
  }

  @Override
  public void onPartitionsRevokedBeforeCommit(
      Consumer<?, ?> kafka, Collection<TopicPartition> partitions) {
    pause(kafka, Duration.ZERO);
  }

  @Override
  public void onPartitionsLost(Consumer<?, ?> kafka, Collection<TopicPartition> partitions) {
    pause(kafka, Duration.ZERO);
  }

  @Override
  public void handleOtherException(
      Exception failure, Consumer<?, ?> kafka, MessageListenerContainer container, boolean batch) {
    suspend(kafka, failure);
  }

  private void finishReading(Consumer<?, ?> kafka) {
    if (!intake.isDrained()) {
      // The last poll was full, so this empty one may have passed a transaction marker.
      nextCheck = Deadline.now();
      intake.add(ConsumerRecords.empty());
    }
    if (intake.events().isEmpty()) {
      betweenPolls(kafka);
    } else {
      takeBatch(kafka);
    }
  }

  private void takeBatch(Consumer<?, ?> kafka) {
    if (!newEvents.take(intake.events(), intake.ends(), Deadline.after(TIME_BETWEEN_POLLS))) {
      cursor.offsets().forEach(kafka::seek);
    }
    intake.clear();
    // In a backlog, the check of each second is enough for those who watch.
    if (intake.isDrained()) {
      commitToKafka(kafka);
    }
    recovered();
    betweenPolls(kafka);
  }

  /** Only while the intake is empty: it takes the client's position for work that is done. */
  private void betweenPolls(Consumer<?, ?> kafka) {
    dueEvents.deliver(Deadline.after(TIME_FOR_HELD_EVENTS));
    if (nextCheck.hasPassed()) {
      cursor.check(kafka.assignment(), consumer.offsets().read());
      Map<TopicPartition, Long> ahead = new HashMap<>();
      kafka
          .assignment()
          .forEach(partition -> ahead.put(partition, kafka.position(partition, CHECK_INTERVAL)));
      ahead.entrySet().removeAll(cursor.offsets().entrySet());
      if (!ahead.isEmpty()) {
        newEvents.skipTo(ahead);
      }
      commitToKafka(kafka);
      recovered();
      nextCheck = Deadline.after(CHECK_INTERVAL);
    }
  }

  private void resume(Consumer<?, ?> kafka) {
    StartingPoints.Start start = startingPoints.find(kafka);
    nextCheck = Deadline.after(CHECK_INTERVAL);
    if (start.halted() != null && !start.halted().equals(haltedBy)) {
      log.error(
          "Consumer '{}' has stopped: {}. To go on without those events, call Inbox.acceptLoss or"
              + " run SELECT waybill.accept_loss('{}')",
          consumer.name(),
          start.halted(),
          consumer.name());
    }
    haltedBy = start.halted();
    if (haltedBy == null) {
      cursor.reset(start.offsets());
      start.offsets().forEach(kafka::seek);
      kafka.resume(kafka.assignment());
      reading = true;
      commitToKafka(kafka);
    }
  }

  /** Only for those who watch the group's lag, so a failure here costs nothing. */
  private void commitToKafka(Consumer<?, ?> kafka) {
    Map<TopicPartition, Long> offsets = cursor.offsets();
    if (!offsets.equals(committed)) {
      committed = offsets;
      Map<TopicPartition, OffsetAndMetadata> commit = new HashMap<>();
      // The mark lets the operations commands notice an inbox whose database they were not given.
      String mark = "waybill:" + consumer.name();
      offsets.forEach(
          (partition, next) -> commit.put(partition, new OffsetAndMetadata(next, mark)));
      kafka.commitAsync(commit, (_, failure) -> committed = failure == null ? committed : Map.of());
    }
  }

  private void suspend(Consumer<?, ?> kafka, Exception failure) {
    if (failure instanceof Cursor.Moved) {
      pause(kafka, Duration.ZERO);
      return;
    }
    Throwable cause = failure instanceof HandlerFailure handler ? handler.thrown() : failure;
    String description = Causes.describe(cause);
    if (!description.equals(waitingFor)) {
      // The Kafka client's own messages quote no payload.
      Throwable shown = failure instanceof KafkaException ? failure : Causes.redacted(cause);
      log.warn(
          "Consumer '{}' waits, and will try again without using up attempts",
          consumer.name(),
          shown);
    }
    waitingFor = description;
    long processed = consumer.tally().processed().sum();
    if (processed != processedAtLastFailure) {
      failuresInARow = 0;
    }
    processedAtLastFailure = processed;
    pause(kafka, OUTAGE.after(++failuresInARow, ThreadLocalRandom.current()));
  }

  private void pause(Consumer<?, ?> kafka, Duration delay) {
    kafka.pause(kafka.assignment());
    reading = false;
    intake.clear();
    nextCheck = Deadline.after(delay);
  }

  private void recovered() {
    if (waitingFor != null) {
      log.info("Consumer '{}' is running again", consumer.name());
    }
    waitingFor = null;
    failuresInARow = 0;
  }
}
