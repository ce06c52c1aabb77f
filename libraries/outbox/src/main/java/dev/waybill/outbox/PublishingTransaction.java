package dev.waybill.outbox;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.springframework.core.PriorityOrdered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * One database transaction, as far as events go: whether it can still take them, and whether it may
 * commit. Spring's own flags cannot tell, since they still read "active" after the commit.
 */
final class PublishingTransaction implements TransactionSynchronization, PriorityOrdered {
  private final TransactionExecution execution;
  private final ConnectionHolder holder;
  private final Supplier<Publisher> publisher;
  private final long lastRaisedBeforeBegin = Raised.lastNumber();
  private final ListenerCallbacks callbacks = new ListenerCallbacks();
  private final WrittenAggregates written = new WrittenAggregates();
  private final List<Runnable> onRollback = new ArrayList<>();
  private final IdentityHashMap<Object, Savepoint> savepoints = new IdentityHashMap<>(0);
  private @Nullable Throwable failure;
  private int publications;
  private boolean suspended;
  private boolean closing;
  private boolean ended;

  PublishingTransaction(
      TransactionExecution execution, ConnectionHolder holder, Supplier<Publisher> publisher) {
    this.execution = execution;
    this.holder = holder;
    this.publisher = publisher;
  }

  /** The current transaction on a data source, which must be able to take events. */
  static PublishingTransaction on(DataSource dataSource) {
    return writable(find(dataSource));
  }

  /** The current transaction on a connection, which must be able to take events. */
  static PublishingTransaction on(Connection connection) {
    return writable(current().filter(transaction -> transaction.isOn(connection)));
  }

  static Optional<PublishingTransaction> find(DataSource dataSource) {
    return Optional.ofNullable(TransactionSynchronizationManager.getResource(dataSource))
        .map(holder ->
            (PublishingTransaction) TransactionSynchronizationManager.getResource(holder));
  }

  /** The transaction that this thread is in, on whichever connection. */
  static Optional<PublishingTransaction> current() {
    for (Object resource : TransactionSynchronizationManager.getResourceMap().values()) {
      if (resource instanceof PublishingTransaction transaction
          && !transaction.suspended
          && !transaction.ended) {
        return Optional.of(transaction);
      }
    }
    return Optional.empty();
  }

  private static PublishingTransaction writable(Optional<PublishingTransaction> found) {
    PublishingTransaction transaction = found.orElse(null);
    if (transaction == null || transaction.suspended) {
      throw new IllegalTransactionStateException(
          "An event can only be published inside a transaction on the outbox's DataSource, begun by"
              + " a transaction manager bean. Use @Transactional or a TransactionTemplate.");
    }
    if (transaction.ended) {
      throw new IllegalTransactionStateException(
          "An event cannot be published here, because the transaction has already ended. From an"
              + " after-commit listener, use Propagation.REQUIRES_NEW.");
    }
    if (transaction.execution.isReadOnly()) {
      throw new IllegalTransactionStateException(
          "An event cannot be published in a read-only transaction. Remove readOnly = true.");
    }
    return transaction;
  }

  boolean belongsTo(TransactionExecution other) {
    return execution.equals(other);
  }

  boolean isOn(Connection connection) {
    return holder.getConnection().equals(connection);
  }

  WrittenAggregates written() {
    return written;
  }

  boolean saw(Raised event) {
    return event.number() > lastRaisedBeforeBegin;
  }

  /**
   * Takes an aggregate's events. A rollback gives back those from before the transaction: a retry
   * raises the others again, but would save the aggregate without these.
   */
  List<Raised> takeFrom(Aggregate aggregate) {
    List<Raised> events = Aggregate.take(aggregate);
    if (!events.isEmpty() && !saw(events.getFirst())) {
      List<Raised> earlier = events.stream().filter(event -> !saw(event)).toList();
      onRollback.add(() -> Aggregate.give(aggregate, earlier));
    }
    return events;
  }

  void publish(List<Raised> events) {
    if (!events.isEmpty()) {
      publications++;
      doomOnFailure(() -> publisher.get().publish(events));
    }
  }

  /** A caller that caught the failure could otherwise commit its change without the event. */
  void doomOnFailure(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      failure = failure == null ? e : failure;
      throw e;
    }
  }

  /**
   * Runs the before-commit listeners that Spring has missed, and stops a commit that must not
   * happen. Returns whether any listener ran.
   */
  boolean settle() {
    requireNoFailure();
    boolean ran = publications > 0 && callbacks.runLateBeforeCommit();
    requireNoFailure();
    return ran;
  }

  /** Only the transaction manager's own commit is still to come. */
  void close() {
    closing = true;
    if (publications > 0 && isAborted()) {
      throw new EventRefusedException(
          "The transaction was rolled back with its events, because a statement in it had failed.");
    }
  }

  boolean isClosing() {
    return closing;
  }

  private void requireNoFailure() {
    if (failure != null) {
      throw new EventRefusedException(
          "The transaction was rolled back, because publishing an event in it had failed.",
          failure);
    }
  }

  /** PostgreSQL answers the COMMIT of such a transaction by rolling back, and reports no error. */
  private boolean isAborted() {
    try {
      return holder.getConnection().unwrap(BaseConnection.class).getTransactionState()
          == TransactionState.FAILED;
    } catch (SQLException e) {
      throw new EventRefusedException("Cannot read the state of the PostgreSQL connection", e);
    }
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  @Override
  public void suspend() {
    suspended = true;
  }

  @Override
  public void resume() {
    suspended = false;
  }

  @Override
  public void savepoint(Object savepoint) {
    savepoints.put(
        savepoint, new Savepoint(callbacks.mark(), publications, onRollback.size(), failure));
  }

  @Override
  public void savepointRollback(Object savepoint) {
    Savepoint then = savepoints.get(savepoint);
    if (then != null) {
      failure = then.failure();
      giveBackSince(then.taken());
      if (publications > then.publications()) {
        callbacks.rollBackTo(then.mark());
      }
    }
  }

  @Override
  public void beforeCommit(boolean readOnly) {
    callbacks.beforeCommitBegins();
  }

  @Override
  public void afterCommit() {
    ended = true;
  }

  @Override
  public void afterCompletion(int status) {
    ended = true;
    if (status != STATUS_COMMITTED) {
      giveBackSince(0);
    }
  }

  private void giveBackSince(int taken) {
    while (onRollback.size() > taken) {
      onRollback.removeLast().run();
    }
  }

  private record Savepoint(int mark, int publications, int taken, @Nullable Throwable failure) {}
}
