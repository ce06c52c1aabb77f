package dev.waybill.outbox;

import jakarta.persistence.PersistenceException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.hibernate.FlushMode;
import org.hibernate.LockMode;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.engine.spi.Status;
import org.hibernate.event.spi.AutoFlushEvent;
import org.hibernate.event.spi.AutoFlushEventListener;
import org.hibernate.event.spi.FlushEvent;
import org.hibernate.event.spi.FlushEventListener;
import org.springframework.dao.support.DataAccessUtils;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Publishes aggregates' events at the end of a flush, when each aggregate's row is locked. */
final class AggregateFlush implements FlushEventListener, AutoFlushEventListener {

  /** Flushes ahead of a manager's commit, so that a refusal reaches the caller as it was thrown. */
  static Predicate<PublishingTransaction> beforeCommitOf(Object manager) {
    return transaction ->
        manager instanceof JpaTransactionManager jpa
            && jpa.getEntityManagerFactory() != null
            && TransactionSynchronizationManager.getResource(jpa.getEntityManagerFactory())
                instanceof EntityManagerHolder holder
            && holder.getEntityManager().getDelegate() instanceof SessionImplementor session
            && flushAsACommitWould(session, transaction, jpa);
  }

  private static boolean flushAsACommitWould(
      SessionImplementor session,
      PublishingTransaction transaction,
      JpaTransactionManager manager) {
    try {
      return flushIfRaised(session, transaction);
    } catch (PersistenceException e) {
      throw DataAccessUtils.translateIfNecessary(e, manager.getJpaDialect());
    }
  }

  private static boolean flushIfRaised(
      SessionImplementor session, PublishingTransaction transaction) {
    List<Aggregate> raisers = raisersIn(session);
    if (raisers.isEmpty() && transaction.written().isEmpty()) {
      return false;
    }
    if (session.getHibernateFlushMode() != FlushMode.MANUAL) {
      session.flush();
      return true;
    }
    // Nothing more will be written. That is a mistake if it is because the transaction only reads.
    if (raisers.stream()
        .flatMap(raiser -> Aggregate.peek(raiser).stream())
        .anyMatch(transaction::saw)) {
      transactionOf(session);
    }
    List<Raised> events = transaction.written().takeAll();
    transaction.publish(events);
    return !events.isEmpty();
  }

  @Override
  public void onAutoFlush(AutoFlushEvent event) {
    if (event.isFlushRequired()) {
      onFlush(event);
    }
  }

  @Override
  public void onFlush(FlushEvent event) {
    SessionImplementor session = event.getSession();
    for (Aggregate unwritten : raisersIn(session)) {
      PublishingTransaction transaction = transactionOf(session);
      transaction.doomOnFailure(() -> lock(unwritten, session));
      transaction.written().add(transaction.takeFrom(unwritten), () -> true);
    }
    PublishingTransaction.current().ifPresent(transaction -> publishWritten(transaction, session));
  }

  private static void publishWritten(
      PublishingTransaction transaction, SessionImplementor session) {
    if (!transaction.isOn(session.doReturningWork(connection -> connection))) {
      return;
    }
    List<Raised> events = transaction.written().takeAll();
    transaction.publish(events);
    // After Hibernate's last flush, nothing else would write what listeners have changed.
    if (transaction.isClosing() && (transaction.settle() || !events.isEmpty())) {
      session.flush();
    }
  }

  static PublishingTransaction transactionOf(SharedSessionContractImplementor session) {
    return session.doReturningWork(PublishingTransaction::on);
  }

  private static List<Aggregate> raisersIn(SessionImplementor session) {
    List<Aggregate> raisers = new ArrayList<>();
    for (var managed : session.getPersistenceContextInternal().reentrantSafeEntityEntries()) {
      if (managed.getKey() instanceof Aggregate aggregate && !Aggregate.peek(aggregate).isEmpty()) {
        raisers.add(aggregate);
      }
    }
    return raisers;
  }

  /**
   * Raising an event is a change: it takes the row's lock, and raises its version if it has one.
   */
  private static void lock(Aggregate aggregate, SessionImplementor session) {
    EntityEntry entry = session.getPersistenceContextInternal().getEntry(aggregate);
    if (!entry.getPersister().isMutable()) {
      return;
    }
    if (entry.getStatus() == Status.READ_ONLY) {
      throw new IllegalTransactionStateException(
          entry.getEntityName()
              + " raised an event, but was loaded read-only, so its changes are never saved.");
    }
    if (!entry.getPersister().isVersioned()) {
      session.lock(aggregate, LockMode.PESSIMISTIC_WRITE);
    } else if (entry.getLockMode() != LockMode.WRITE) {
      session.lock(aggregate, LockMode.PESSIMISTIC_FORCE_INCREMENT);
      // Hibernate leaves that UPDATE in the JDBC batch, where it locks nothing.
      session.getJdbcCoordinator().executeBatch();
    }
  }
}
