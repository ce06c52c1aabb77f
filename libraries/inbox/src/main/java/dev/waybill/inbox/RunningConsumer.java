package dev.waybill.inbox;

import dev.waybill.events.EventCodec;
import dev.waybill.inbox.Inbox.ConsumerStatus;
import dev.waybill.inbox.Inbox.State;
import dev.waybill.store.held.HeldLookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.MessageListenerContainer;

/** A consumer with its threads in this process. */
record RunningConsumer(
    InboxConsumer consumer,
    List<PartitionReader> readers,
    List<MessageListenerContainer> containers) {

  static RunningConsumer of(
      InboxConsumer consumer, Containers factory, EventCodec codec, Admin admin) {
    List<PartitionReader> readers = new ArrayList<>();
    List<MessageListenerContainer> containers = new ArrayList<>();
    for (int thread = 0; thread < consumer.settings().concurrency(); thread++) {
      readers.add(new PartitionReader(consumer, codec, admin, factory.recordsPerPoll(consumer)));
      containers.add(factory.create(consumer, thread, readers.get(thread)));
    }
    return new RunningConsumer(consumer, readers, containers);
  }

  ConsumerStatus status() {
    HeldLookup.Counts counts = consumer.held().counts();
    String halted = consumer.offsets().haltedReason();
    String outage = outage();
    State state = State.RUNNING;
    if (!isRunning()) {
      state = State.STOPPED;
    } else if (halted != null) {
      state = State.HALTED;
    } else if (outage != null) {
      state = State.WAITING;
    }
    return new ConsumerStatus(
        consumer.name(), state, halted != null ? halted : outage, counts.held(), counts.parked());
  }

  boolean isRunning() {
    return containers.stream().allMatch(MessageListenerContainer::isRunning);
  }

  @Nullable String outage() {
    return readers.stream()
        .map(PartitionReader::waitingFor)
        .filter(Objects::nonNull)
        .findAny()
        .orElse(null);
  }
}
