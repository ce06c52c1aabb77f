package dev.waybill.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.outbox.shop.Line;
import dev.waybill.outbox.shop.Order;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.OptimisticLockingFailureException;

/** An aggregate's events at the edges of its transaction. */
class AggregateTransactionTest extends AggregateFixture {

  @Test
  void rolledBackAfterAFlush() {
    rollBack(() -> orders.saveAndFlush(order().become("paid").note("paid")));
    assertThat(stored.notes()).isEmpty();
    assertThat(listeners.heard("after")).isEmpty();
  }

  @Test
  void reachEachKindOfListenerOnce() {
    commit(() -> order().note("a"));
    assertThat(listeners.heard("sync")).containsExactly("a");
    assertThat(listeners.heard("before")).containsExactly("a");
    assertThat(listeners.heard("after")).containsExactly("a");
  }

  @Test
  void raisedInAnotherBeforeCommit() {
    commit(() -> beforeCommit(() -> order().note("late")));
    assertThat(stored.notes()).containsExactly("late");
  }

  @Test
  void raisedAndPublishedInPreUpdate() {
    commit(() -> {
      Order order = order().become("paid");
      order.onWrite(() -> {
        publish("direct");
        order.note("raised");
      });
    });
    assertThat(stored.notes()).containsExactly("direct", "raised");
    assertThat(listeners.heard("before")).containsExactly("direct", "raised");
    assertThat(listeners.heard("after")).containsExactly("direct", "raised");
  }

  @Test
  void whatListenersChangeDuringTheCommitIsSaved() {
    listeners.when("sync a", () -> order().note("b"));
    listeners.when("before b", () -> order().note("c"));
    listeners.when("sync c", () -> order().become("shipped"));
    commit(() -> order().note("a"));
    assertThat(stored.notes()).containsExactly("a", "b", "c");
    assertThat(savedStatus()).isEqualTo("shipped");
  }

  @Test
  void whatListenersChangeDuringHibernatesLastFlushIsSaved() {
    listeners.when("sync a", () -> order().become("shipped").note("b"));
    commit(() -> {
      Order order = order().become("paid");
      order.onWrite(() -> order.note("a"));
    });
    assertThat(stored.notes()).containsExactly("a", "b");
    assertThat(savedStatus()).isEqualTo("shipped");
  }

  @Test
  void aCycleOfListenersIsStopped() {
    listeners.when("sync again", () -> order().note("again"));
    assertThatThrownBy(() -> commit(() -> order().note("again"))).hasMessageContaining("cycle");
    assertThat(stored.notes()).isEmpty();
  }

  @Test
  void aRefusedEventTakesTheChangeWithIt() {
    assertThatThrownBy(() -> commit(() -> order().become("paid").note("x".repeat(1 << 20))))
        .isInstanceOf(EventRefusedException.class);
    assertThat(savedStatus()).isEqualTo("new");
  }

  @Test
  void refusedWhereTheChangeWouldNotBeSaved() {
    assertThatThrownBy(() -> readOnly(() -> order().note("a"))).hasMessageContaining("read-only");
    assertThatThrownBy(
            () -> commit(() -> entities.unwrap(Session.class).setReadOnly(order().note("b"), true)))
        .hasMessageContaining("loaded read-only");
    assertThat(stored.notes()).isEmpty();
  }

  @Test
  void anInnerTransactionLeavesTheOutersEventsAlone() {
    rollBack(() -> {
      order().note("outer");
      commitSeparately(() -> orders.save(new Order(id + "-inner").note("inner")));
    });
    assertThat(stored.notes()).containsExactly("inner");
  }

  @Test
  void aRawSavepointUndoesEventsWithTheirRows() {
    commit(() -> {
      orders.saveAndFlush(order().note("kept"));
      jdbc.execute("SAVEPOINT s");
      orders.saveAndFlush(order().become("paid").note("flushed"));
      entities.persist(new Line().note("inserted"));
      jdbc.execute("ROLLBACK TO s");
      entities.clear();
    });
    assertThat(stored.notes()).containsExactly("kept");
  }

  @Test
  void aFailedFlushThrowsWhatItWouldWithoutEvents() {
    assertThatThrownBy(() -> orders.save(new Order(id).note("duplicate")))
        .isInstanceOf(DataIntegrityViolationException.class);
    assertThat(stored.notes()).isEmpty();
  }

  @Test
  void raisingOnAStaleVersionFails() {
    assertThatThrownBy(() ->
            commit(() -> {
              Order stale = order();
              commitSeparately(() -> order().note("winner"));
              stale.note("loser");
            }))
        .isInstanceOf(OptimisticLockingFailureException.class);
    assertThat(stored.notes()).containsExactly("winner");
  }

  @Test
  void theRowIsLockedBeforeTheEventTakesItsNumber() throws SQLException {
    Line line = new Line();
    commit(() -> entities.persist(line));
    assertWaitsBeforeWriting("orders", () -> order().become("paid").note("changed"));
    assertWaitsBeforeWriting("orders", () -> order().note("versioned"));
    assertWaitsBeforeWriting(
        "line", () -> entities.find(Line.class, line.id()).note("unversioned"));
    assertThat(stored.notes())
        .containsExactly("first", "changed", "first", "versioned", "first", "unversioned");
  }

  private void assertWaitsBeforeWriting(String table, Runnable work) throws SQLException {
    try (Connection holder = dataSource.getConnection()) {
      holder.setAutoCommit(false);
      holder.createStatement().execute("SELECT FROM " + table + " FOR UPDATE");
      var writer = CompletableFuture.runAsync(() -> commit(work));
      await()
          .until(() ->
              jdbc.queryForObject(
                  "SELECT count(*) > 0 FROM pg_locks WHERE NOT granted", Boolean.class));
      commit(() -> publish("first"));
      holder.commit();
      writer.join();
    }
  }
}
