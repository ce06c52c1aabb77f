package dev.waybill.inbox;

import dev.waybill.store.held.HeldEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Delivers held events whose time has come, and carries out operators' discards. */
final class DueEvents {
  private static final Duration WHILE_NONE_ARE_HELD = Duration.ofSeconds(1);
  private static final Duration WHILE_SOME_ARE_HELD = Duration.ofMillis(100);

  private final InboxConsumer consumer;
  private final RecordDecoder decoder;
  private final Failures failures;
  private final Window window;
  private Deadline nextLook = Deadline.now();

  DueEvents(InboxConsumer consumer, RecordDecoder decoder) {
    this.consumer = consumer;
    this.decoder = decoder;
    this.failures = new Failures(consumer);
    this.window = new Window(consumer.settings().batchSize());
  }

  void deliver(Deadline deadline) {
    if (!nextLook.hasPassed()) {
      return;
    }
    boolean empty = consumer.held().isEmpty();
    while (!empty && consumer.held().hasWork() && new Batch().run()) {
      if (deadline.hasPassed()) {
        return;
      }
    }
    nextLook = Deadline.after(empty ? WHILE_NONE_ARE_HELD : WHILE_SOME_ARE_HELD);
  }

  private final class Batch {
    private final List<HeldEvent> held = new ArrayList<>();
    private final List<Received> events = new ArrayList<>();
    private int processed;
    private int released;

    /** Returns false if another thread or instance is at work on the held events. */
    boolean run() {
      try {
        boolean locked = HandlerTransaction.run(consumer, this::deliver);
        window.succeeded(released);
        consumer.tally().processed().add(processed);
        consumer.tally().duplicates().add(released - processed);
        return locked;
      } catch (HandlerFailure failure) {
        if (failures.isolate(failure, events, window)) {
          consumer.database().transaction().executeWithoutResult(_ -> record(failure));
        }
        return true;
      }
    }

    private boolean deliver(HandlerTransaction transaction) {
      if (!consumer.offsets().tryLockHeldEvents()) {
        return false;
      }
      consumer.held().discardAsAsked();
      load();
      if (events.isEmpty()) {
        return true;
      }
      consumer.offsets().lock(events.stream().map(Received::partition).collect(Collectors.toSet()));
      String problem = events.getFirst().problem();
      if (problem != null) {
        failures.park(List.of(events.getFirst().delivery()), problem);
        return true;
      }
      List<Received> unseen = consumer.processed().mark(events);
      processed = transaction.call(unseen);
      released = processed == unseen.size() ? events.size() : events.indexOf(unseen.get(processed));
      consumer.processed().unmark(unseen.subList(processed, unseen.size()));
      consumer.held().release(held.subList(0, released));
      return true;
    }

    /** An event that has failed before, or cannot be decoded, goes alone. */
    private void load() {
      for (HeldEvent due : consumer.held().due(window.size())) {
        Received event = decoder.decodeHeld(due.delivery());
        boolean alone = due.attempts() > 0 || event.problem() != null;
        if (!alone || events.isEmpty()) {
          held.add(due);
          events.add(event);
        }
        if (alone) {
          window.close();
          return;
        }
      }
    }

    /** The rollback gave up the lock. Whoever has taken it since will meet the failure too. */
    private void record(HandlerFailure failure) {
      HeldEvent culprit = held.getFirst();
      if (consumer.offsets().tryLockHeldEvents() && consumer.held().isUnchanged(culprit)) {
        failures.record(events.getFirst(), failure, culprit.attempts() + 1);
      }
    }
  }
}
