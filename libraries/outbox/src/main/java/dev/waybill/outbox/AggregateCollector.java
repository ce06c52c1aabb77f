package dev.waybill.outbox;

import java.util.List;
import java.util.Optional;
import org.hibernate.Hibernate;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.spi.AbstractPostDatabaseOperationEvent;
import org.hibernate.event.spi.ClearEvent;
import org.hibernate.event.spi.ClearEventListener;
import org.hibernate.event.spi.MergeContext;
import org.hibernate.event.spi.MergeEvent;
import org.hibernate.event.spi.MergeEventListener;
import org.hibernate.event.spi.PostDeleteEvent;
import org.hibernate.event.spi.PostDeleteEventListener;
import org.hibernate.event.spi.PostInsertEvent;
import org.hibernate.event.spi.PostInsertEventListener;
import org.hibernate.event.spi.PostUpdateEvent;
import org.hibernate.event.spi.PostUpdateEventListener;
import org.hibernate.event.spi.PostUpsertEvent;
import org.hibernate.event.spi.PostUpsertEventListener;
import org.hibernate.event.spi.RefreshContext;
import org.hibernate.event.spi.RefreshEvent;
import org.hibernate.event.spi.RefreshEventListener;

/** Makes an aggregate's events go wherever Hibernate takes its state. */
final class AggregateCollector
    implements PostInsertEventListener,
        PostUpdateEventListener,
        PostUpsertEventListener,
        PostDeleteEventListener,
        MergeEventListener,
        RefreshEventListener,
        ClearEventListener {

  @Override
  public void onPostInsert(PostInsertEvent event) {
    collect(event);
  }

  @Override
  public void onPostUpdate(PostUpdateEvent event) {
    collect(event);
  }

  @Override
  public void onPostUpsert(PostUpsertEvent event) {
    collect(event);
  }

  @Override
  public void onPostDelete(PostDeleteEvent event) {
    collect(event);
  }

  private static void collect(AbstractPostDatabaseOperationEvent event) {
    if (!(event.getEntity() instanceof Aggregate aggregate)
        || Aggregate.peek(aggregate).isEmpty()) {
      return;
    }
    SharedSessionContractImplementor session = event.getSession();
    PublishingTransaction transaction = AggregateFlush.transactionOf(session);
    List<Raised> events = transaction.takeFrom(aggregate);
    if (session.isStateless()) {
      session.getJdbcCoordinator().executeBatch();
      transaction.publish(events);
    } else {
      transaction
          .written()
          .add(
              events,
              () -> event.getPersister().getDatabaseSnapshot(event.getId(), session) != null);
    }
  }

  /** Merging copies persistent fields only. */
  @Override
  public void onMerge(MergeEvent event) {
    raiser(event.getOriginal())
        .ifPresent(original -> {
          if (Hibernate.unproxy(event.getResult()) instanceof Aggregate copy) {
            Aggregate.give(
                copy,
                PublishingTransaction.current()
                    .map(transaction -> transaction.takeFrom(original))
                    .orElseGet(() -> Aggregate.take(original)));
          }
        });
  }

  @Override
  public void onMerge(MergeEvent event, MergeContext cascade) {
    onMerge(event);
  }

  /** The changes that the events tell of are about to be overwritten. */
  @Override
  public void onRefresh(RefreshEvent event) {
    raiser(event.getObject()).ifPresent(Aggregate::take);
  }

  @Override
  public void onRefresh(RefreshEvent event, RefreshContext cascade) {
    onRefresh(event);
  }

  /**
   * A row with an identity column is inserted ahead of the flush, so its events outlive a clear,
   * unless the clear follows a rollback to a savepoint that took the row away.
   */
  @Override
  public void onClear(ClearEvent event) {
    PublishingTransaction.current()
        .ifPresent(transaction -> transaction.written().dropThoseWithoutRow());
  }

  private static Optional<Aggregate> raiser(Object entity) {
    return Hibernate.isInitialized(entity)
            && Hibernate.unproxy(entity) instanceof Aggregate aggregate
            && !Aggregate.peek(aggregate).isEmpty()
        ? Optional.of(aggregate)
        : Optional.empty();
  }
}
