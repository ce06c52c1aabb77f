package dev.waybill.outbox;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Gives each transaction on the outbox's data source its {@link PublishingTransaction}. */
final class TransactionWatcher implements TransactionExecutionListener {
  private static final int MAX_ROUNDS = 1000;

  private final Supplier<DataSource> dataSource;
  private final Supplier<Publisher> publisher;
  private final Predicate<PublishingTransaction> flushAggregates;

  /**
   * Watches one transaction manager.
   *
   * @param flushAggregates publishes what entities have raised, and says whether there was any
   */
  TransactionWatcher(
      Supplier<DataSource> dataSource,
      Supplier<Publisher> publisher,
      Predicate<PublishingTransaction> flushAggregates) {
    this.dataSource = dataSource;
    this.publisher = publisher;
    this.flushAggregates = flushAggregates;
  }

  @Override
  public void afterBegin(TransactionExecution execution, @Nullable Throwable failure) {
    if (failure == null
        && execution.isNewTransaction()
        && TransactionSynchronizationManager.isSynchronizationActive()
        && TransactionSynchronizationManager.getResource(dataSource.get())
            instanceof ConnectionHolder holder
        && !TransactionSynchronizationManager.hasResource(holder)) {
      var transaction = new PublishingTransaction(execution, holder, publisher);
      TransactionSynchronizationManager.bindResource(holder, transaction);
      TransactionSynchronizationManager.registerSynchronization(transaction);
    }
  }

  /**
   * Runs after every synchronization's {@code beforeCommit}, any of which may have raised events.
   */
  @Override
  public void beforeCommit(TransactionExecution execution) {
    try {
      watched(execution).ifPresent(this::prepareToCommit);
    } catch (TransactionException e) {
      // Spring would take this kind for a failed commit, skip the rollback, and so commit when it
      // restores auto-commit.
      throw new EventRefusedException("The transaction was rolled back. " + e.getMessage(), e);
    }
  }

  private void prepareToCommit(PublishingTransaction transaction) {
    for (int round = 1; transaction.settle() || flushAggregates.test(transaction); round++) {
      if (round == MAX_ROUNDS) {
        throw new IllegalStateException(
            "Listeners were still raising events after "
                + round
                + " rounds. Look for a cycle among them.");
      }
    }
    transaction.close();
  }

  @Override
  public void afterCommit(TransactionExecution execution, @Nullable Throwable failure) {
    forget(execution);
  }

  @Override
  public void afterRollback(TransactionExecution execution, @Nullable Throwable failure) {
    forget(execution);
  }

  private void forget(TransactionExecution execution) {
    Object holder = TransactionSynchronizationManager.getResource(dataSource.get());
    if (holder != null && watched(execution).isPresent()) {
      TransactionSynchronizationManager.unbindResource(holder);
    }
  }

  private Optional<PublishingTransaction> watched(TransactionExecution execution) {
    return PublishingTransaction.find(dataSource.get())
        .filter(transaction -> transaction.belongsTo(execution));
  }
}
