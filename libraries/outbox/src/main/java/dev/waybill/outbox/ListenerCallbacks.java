package dev.waybill.outbox;

import java.util.IdentityHashMap;
import java.util.List;
import org.springframework.transaction.event.TransactionalApplicationListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Mends two gaps in the callbacks that Spring registers for a {@code @TransactionalEventListener}.
 * They survive a rollback to a savepoint, and one registered while the commit is under way, as an
 * aggregate's are, misses its before-commit phase.
 */
final class ListenerCallbacks {
  private static final String CALLBACK_PACKAGE =
      TransactionalApplicationListener.class.getPackageName();

  /** For each callback, the first mark at which it was there. */
  private final IdentityHashMap<TransactionSynchronization, Integer> firstSeen =
      new IdentityHashMap<>(0);

  private int marks;

  int mark() {
    int mark = marks++;
    for (TransactionSynchronization registered :
        TransactionSynchronizationManager.getSynchronizations()) {
      if (isCallback(registered)) {
        firstSeen.putIfAbsent(registered, mark);
      }
    }
    return mark;
  }

  /** Makes the callbacks since a mark see a rollback, however the transaction ends. */
  void rollBackTo(int mark) {
    List<TransactionSynchronization> all = TransactionSynchronizationManager.getSynchronizations();
    TransactionSynchronizationManager.clearSynchronization();
    TransactionSynchronizationManager.initSynchronization();
    for (TransactionSynchronization registered : all) {
      boolean undone = isCallback(registered) && firstSeen.getOrDefault(registered, marks) > mark;
      TransactionSynchronizationManager.registerSynchronization(
          undone ? new RolledBack(registered) : registered);
    }
  }

  /** Spring runs the callbacks that exist now, and no later ones. */
  void beforeCommitBegins() {
    mark();
  }

  /** Returns whether there was any. */
  boolean runLateBeforeCommit() {
    boolean ran = false;
    for (TransactionSynchronization registered :
        TransactionSynchronizationManager.getSynchronizations()) {
      if (isCallback(registered) && firstSeen.putIfAbsent(registered, marks) == null) {
        registered.beforeCommit(false);
        ran = true;
      }
    }
    return ran;
  }

  private static boolean isCallback(TransactionSynchronization registered) {
    return registered.getClass().getPackageName().equals(CALLBACK_PACKAGE);
  }

  private record RolledBack(TransactionSynchronization callback)
      implements TransactionSynchronization {
    @Override
    public int getOrder() {
      return callback.getOrder();
    }

    @Override
    public void afterCompletion(int status) {
      callback.afterCompletion(STATUS_ROLLED_BACK);
    }
  }
}
