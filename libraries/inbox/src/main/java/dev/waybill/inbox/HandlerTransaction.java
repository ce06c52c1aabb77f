package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.events.Envelope;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One database transaction in which handlers are called. It knows whom to blame if it fails. */
final class HandlerTransaction {
  /** Bounds how long locks are held, and how much a rollback repeats. */
  private static final Duration TIME_FOR_CALLS = Duration.ofSeconds(1);

  private static final ScopedValue<String> CONSUMER = ScopedValue.newInstance();

  private final InboxConsumer consumer;
  private List<Received> called = List.of();
  private @Nullable RuntimeException firstFailure;

  private HandlerTransaction(InboxConsumer consumer) {
    this.consumer = consumer;
  }

  /**
   * Throws a {@link HandlerFailure} for anything that goes wrong from the first call to the commit.
   */
  static <T> T run(InboxConsumer consumer, Function<HandlerTransaction, T> work) {
    var transaction = new HandlerTransaction(consumer);
    try {
      return ScopedValue.where(CONSUMER, consumer.name())
          .call(() ->
              requireNonNull(
                  consumer
                      .database()
                      .handlerTransaction(consumer.name())
                      .execute(_ -> transaction.blaming(() -> work.apply(transaction)))));
    } catch (RuntimeException e) {
      throw transaction.blame(e);
    }
  }

  static @Nullable String currentConsumer() {
    return CONSUMER.isBound() ? CONSUMER.get() : null;
  }

  /**
   * Calls the handlers of the events in order, until the time is up, and returns how many it got
   * through. Run a statement afterwards: if a handler has swallowed an SQL error, PostgreSQL
   * answers the commit with a silent rollback.
   */
  int call(List<Received> events) {
    Deadline deadline = Deadline.after(TIME_FOR_CALLS);
    int done = 0;
    while (done < events.size() && (done == 0 || !deadline.hasPassed())) {
      Received.Call call = events.get(done).call();
      int end = call == null ? done + 1 : endOfRun(events, done, call.handler());
      if (call != null) {
        invoke(call.handler(), events.subList(done, end));
      }
      done = end;
      called = events.subList(0, done);
    }
    return done;
  }

  private static int endOfRun(List<Received> events, int start, HandlerMethod handler) {
    int end = start + 1;
    while (handler.takesList() && end < events.size()) {
      Received.Call next = events.get(end).call();
      if (next == null || !next.handler().equals(handler)) {
        break;
      }
      end++;
    }
    return end;
  }

  private void invoke(HandlerMethod handler, List<Received> run) {
    try {
      handler.call(
          run.stream().<Envelope<?>>map(event -> requireNonNull(event.call()).envelope()).toList(),
          consumer);
    } catch (ReflectiveOperationException e) {
      throw new HandlerFailure(requireNonNullElse(e.getCause(), e), run, true);
    } catch (RuntimeException e) {
      throw new HandlerFailure(e, run, true);
    }
  }

  private <T> T blaming(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw blame(e);
    }
  }

  /** Keeps to the first failure, which a failed rollback would hide. */
  private RuntimeException blame(RuntimeException failure) {
    if (firstFailure == null) {
      firstFailure =
          called.isEmpty() || failure instanceof HandlerFailure
              ? failure
              : new HandlerFailure(failure, called, false);
    }
    return firstFailure;
  }
}
