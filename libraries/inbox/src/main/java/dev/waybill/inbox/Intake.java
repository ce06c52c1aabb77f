package dev.waybill.inbox;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/**
 * Gathers small polls into a batch. Kafka's client limits a poll only by its number of records and
 * their compressed size, so one poll for a whole batch could unpack to more than the heap.
 */
final class Intake {
  static final int RECORDS_PER_POLL = 100;

  private final RecordDecoder decoder;
  private final int batchSize;
  private final int recordsPerPoll;
  private final List<Received> events = new ArrayList<>();
  private final Map<TopicPartition, Long> ends = new HashMap<>();
  private long bytes;
  private boolean drained = true;

  Intake(RecordDecoder decoder, int batchSize, int recordsPerPoll) {
    this.decoder = decoder;
    this.batchSize = batchSize;
    this.recordsPerPoll = recordsPerPoll;
  }

  void add(ConsumerRecords<byte[], byte[]> poll) {
    for (TopicPartition partition : poll.partitions()) {
      for (ConsumerRecord<byte[], byte[]> record : poll.records(partition)) {
        Received event = decoder.decode(record, partition);
        events.add(event);
        bytes += event.delivery().message().size();
      }
    }
    poll.nextOffsets().forEach((partition, next) -> ends.put(partition, next.offset()));
    drained = poll.count() < recordsPerPoll;
  }

  /** Whether the last poll took all that the client had. */
  boolean isDrained() {
    return drained;
  }

  /** Whether the batch could not take another poll. */
  boolean isFull() {
    return events.size() + recordsPerPoll > batchSize || bytes >= ConsumerSettings.BYTES_PER_BATCH;
  }

  List<Received> events() {
    return events;
  }

  /** Where the polls ended, which can be past transaction markers. */
  Map<TopicPartition, Long> ends() {
    return ends;
  }

  void clear() {
    events.clear();
    ends.clear();
    bytes = 0;
  }
}
