package dev.waybill.inbox;

import dev.waybill.events.EventCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.SmartLifecycle;
import org.springframework.kafka.listener.MessageListenerContainer;

/**
 * Starts and stops the consumers with the application. Handlers are looked for only once all beans
 * exist, because a handler's bean may itself need the {@link Inbox}.
 */
final class InboxRuntime implements SmartInitializingSingleton, SmartLifecycle, AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(InboxRuntime.class);

  private final Supplier<List<InboxConsumer>> discovery;
  private final Containers factory;
  private final EventCodec codec;
  private final List<Consumer<RunningConsumer>> observers = new ArrayList<>();
  private volatile List<RunningConsumer> consumers = List.of();
  private @Nullable Admin admin;
  private volatile boolean running;

  InboxRuntime(Supplier<List<InboxConsumer>> discovery, Containers factory, EventCodec codec) {
    this.discovery = discovery;
    this.factory = factory;
    this.codec = codec;
  }

  List<RunningConsumer> all() {
    return consumers;
  }

  /** Shows the observer each consumer, now or once they have been found. */
  synchronized void observe(Consumer<RunningConsumer> observer) {
    observers.add(observer);
    consumers.forEach(observer);
  }

  @Override
  public synchronized void afterSingletonsInstantiated() {
    List<InboxConsumer> found = discovery.get();
    if (!found.isEmpty()) {
      found.getFirst().database().requireSharedTransactions();
      found.forEach(InboxConsumer::register);
      Admin shared = factory.newAdmin();
      admin = shared;
      consumers =
          found.stream()
              .map(consumer -> RunningConsumer.of(consumer, factory, codec, shared))
              .toList();
      observers.forEach(consumers::forEach);
    }
  }

  @Override
  public void start() {
    for (RunningConsumer each : consumers) {
      log.info(
          "Consumer '{}' reads {}",
          each.consumer().name(),
          each.consumer().subscriptions().all().stream()
              .map(s -> s.topic())
              .distinct()
              .sorted()
              .toList());
      each.containers().forEach(MessageListenerContainer::start);
    }
    running = true;
  }

  @Override
  public void stop() {
    stop(() -> {});
  }

  /** Stops all threads at once, each after its current transaction. */
  @Override
  public void stop(Runnable whenStopped) {
    running = false;
    List<MessageListenerContainer> containers =
        consumers.stream().flatMap(each -> each.containers().stream()).toList();
    var left = new AtomicInteger(containers.size() + 1);
    Runnable countDown =
        () -> {
          if (left.decrementAndGet() == 0) {
            whenStopped.run();
          }
        };
    containers.forEach(container -> container.stop(countDown));
    countDown.run();
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  @Override
  public synchronized void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }
}
