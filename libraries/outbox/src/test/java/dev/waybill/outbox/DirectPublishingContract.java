package dev.waybill.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NOT_SUPPORTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_SUPPORTS;

import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.IllegalTransactionStateException;

/** What holds under any transaction manager. */
abstract class DirectPublishingContract extends ShopFixture {
  private final AtomicReference<Throwable> caught = new AtomicReference<>();

  @Test
  void aCommittedEventIsStoredAndReachesEveryKindOfListener() {
    var asyncThread = new AtomicReference<Thread>();
    listeners.when("async async-1", () -> asyncThread.set(Thread.currentThread()));
    commit(() -> {
      publish("async-1");
      assertThat(stored.notes()).containsExactly("async-1");
      assertThat(listeners.heard("sync")).containsExactly("async-1");
      assertThat(listeners.heard("after")).isEmpty();
    });
    assertThat(stored.notes()).containsExactly("async-1");
    assertThat(listeners.heard("before")).containsExactly("async-1");
    assertThat(listeners.heard("after")).containsExactly("async-1");
    await().until(() -> asyncThread.get() != null);
    assertThat(asyncThread.get()).isNotSameAs(Thread.currentThread());
  }

  @Test
  void aRolledBackEventIsGoneAndReachesNoAfterCommitListener() {
    rollBack(() -> publish("undone"));
    assertThat(stored.notes()).isEmpty();
    assertThat(listeners.heard("after")).isEmpty();
    assertThat(listeners.heard("rollback")).containsExactly("undone");
  }

  @Test
  void needsATransaction() {
    assertThatThrownBy(() -> publish("a"))
        .isInstanceOf(IllegalTransactionStateException.class)
        .hasMessageContaining("@Transactional");
    assertThatThrownBy(() ->
            transaction(PROPAGATION_SUPPORTS)
                .executeWithoutResult(_ -> {
                  jdbc.execute("SELECT 1");
                  publish("b");
                }))
        .isInstanceOf(IllegalTransactionStateException.class);
    assertThatThrownBy(() ->
            commit(() ->
                transaction(PROPAGATION_NOT_SUPPORTED).executeWithoutResult(_ -> publish("c"))))
        .isInstanceOf(IllegalTransactionStateException.class);
    assertThat(stored.notes()).isEmpty();
  }

  @Test
  void refusesAReadOnlyTransaction() {
    assertThatThrownBy(() -> readOnly(() -> publish("a"))).hasMessageContaining("Remove readOnly");
  }

  @Test
  void anEventFromAnotherBeforeCommitIsStoredAndHeard() {
    commit(() -> {
      publish("early");
      beforeCommit(() -> publish("late"));
    });
    assertThat(stored.notes()).containsExactly("early", "late");
    assertThat(listeners.heard("before")).containsExactly("early", "late");
    assertThat(listeners.heard("after")).containsExactly("early", "late");
  }

  @Test
  void refusesAnEventFromAfterCommit() {
    assertThatThrownBy(() -> commit(() -> afterCommit(() -> publish("too late"))))
        .hasMessageContaining("REQUIRES_NEW");
    assertThat(stored.notes()).isEmpty();
  }

  @Test
  void refusesAnEventFromAnAfterCommitListenerThatJoinsTheEndedTransaction() {
    listeners.when(
        "after first", () -> caught.set(catchThrowable(() -> commit(() -> publish("too late")))));
    commit(() -> publish("first"));
    assertThat(caught.get()).hasMessageContaining("already ended");
    assertThat(stored.notes()).containsExactly("first");
  }

  @Test
  void anAfterCommitListenerMayPublishInANewTransaction() {
    listeners.when("after first", () -> commitSeparately(() -> publish("second")));
    commit(() -> publish("first"));
    assertThat(stored.notes()).containsExactly("first", "second");
  }

  @Test
  void innerAndOuterTransactionsEndIndependently() {
    rollBack(() -> {
      publish("outer undone");
      commitSeparately(() -> publish("inner kept"));
      publish("outer undone too");
    });
    commit(() -> {
      rollBack(PROPAGATION_REQUIRES_NEW, () -> publish("inner undone"));
      publish("outer kept");
    });
    assertThat(stored.notes()).containsExactly("inner kept", "outer kept");
    assertThat(listeners.heard("after")).containsExactly("inner kept", "outer kept");
  }

  @Test
  void rawSavepointsAndPlainInsertsBehaveAsSqlSays() {
    commit(() -> {
      publish("before");
      jdbc.execute("SAVEPOINT s");
      publish("undone");
      jdbc.execute("ROLLBACK TO s");
      jdbc.update(
          """
          INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload)
          VALUES (gen_random_uuid(), 'order', 'key', 'Noted', '{"note":"plain"}')
          """);
      publish("after");
    });
    assertThat(stored.notes()).containsExactly("before", "plain", "after");
  }

  @Test
  void aCaughtRefusalStillRollsTheTransactionBack() {
    assertThatThrownBy(() ->
            commit(() -> {
              publish("fine");
              caught.set(catchThrowable(() -> publish("x".repeat(1 << 20))));
            }))
        .isInstanceOf(EventRefusedException.class)
        .hasCauseInstanceOf(EventRefusedException.class);
    assertThat(stored.notes()).isEmpty();
  }

  @Test
  void aCaughtSqlErrorDoesNotPassForACommit() {
    assertThatThrownBy(() ->
            commit(() -> {
              publish("undone");
              caught.set(catchThrowable(() -> jdbc.execute("SELECT 1 / 0")));
            }))
        .isInstanceOf(EventRefusedException.class);
    assertThat(listeners.heard("after")).isEmpty();
  }

  @Test
  void aTransactionExceptionFromALateListenerRollsBack() {
    listeners.when(
        "before late",
        () -> {
          throw new IllegalTransactionStateException("from a listener");
        });
    assertThatThrownBy(() -> commit(() -> beforeCommit(() -> publish("late"))))
        .hasMessageContaining("from a listener");
    assertThat(stored.notes()).isEmpty();
  }

  @Test
  void whatAListenerPublishesFollowsItsCause() {
    listeners.when("sync cause", () -> publish("effect"));
    commit(() -> publish("cause"));
    assertThat(stored.notes()).containsExactly("cause", "effect");
  }
}
