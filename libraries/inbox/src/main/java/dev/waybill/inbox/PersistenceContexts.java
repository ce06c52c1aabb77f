package dev.waybill.inbox;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/**
 * Lets each call of a batch start as if it had a transaction of its own, with no stale entities.
 */
final class PersistenceContexts {
  private static final boolean JPA_PRESENT =
      Stream.of(
              "org.springframework.orm.jpa.EntityManagerHolder",
              "jakarta.persistence.EntityManager")
          .allMatch(name -> ClassUtils.isPresent(name, PersistenceContexts.class.getClassLoader()));

  private PersistenceContexts() {}

  static void flushAndClear() {
    if (JPA_PRESENT) {
      Jpa.flushAndClear();
    }
  }

  private static final class Jpa {
    static void flushAndClear() {
      // A copy, because a flush may bind resources.
      for (Object resource :
          List.copyOf(TransactionSynchronizationManager.getResourceMap().values())) {
        if (resource instanceof EntityManagerHolder holder
            && holder.getEntityManager().isJoinedToTransaction()) {
          holder.getEntityManager().flush();
          holder.getEntityManager().clear();
        }
      }
    }
  }
}
