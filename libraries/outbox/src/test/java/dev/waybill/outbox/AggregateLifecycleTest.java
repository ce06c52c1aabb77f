package dev.waybill.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.events.EventContext;
import dev.waybill.events.HeaderNames;
import dev.waybill.outbox.shop.Line;
import dev.waybill.outbox.shop.Order;
import java.util.stream.IntStream;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.IllegalTransactionStateException;

/** Events follow their entity through each thing that JPA can do to it. */
class AggregateLifecycleTest extends AggregateFixture {

  @Test
  void saved() {
    orders.save(new Order(id + "-new").note("placed"));
    assertThat(stored.notes()).containsExactly("placed");
  }

  @Test
  void changedWithoutSave() {
    commit(() -> order().become("paid").note("paid"));
    assertThat(stored.notes()).containsExactly("paid");
    assertThat(savedStatus()).isEqualTo("paid");
  }

  @Test
  void unchangedButForTheEvent() {
    commit(() -> order().note("reminded"));
    assertThat(stored.notes()).containsExactly("reminded");
  }

  @Test
  void behindALazyProxy() {
    commit(() -> orders.getReferenceById(id).note("reminded"));
    assertThat(stored.notes()).containsExactly("reminded");
  }

  @Test
  void flushedSeveralTimes() {
    commit(() -> {
      Order order = order().become("paid").note("a");
      assertThat(orders.count()).isPositive();
      assertThat(stored.notes()).containsExactly("a");
      orders.saveAndFlush(order.note("b"));
      orders.saveAndFlush(order.note("c"));
    });
    assertThat(stored.notes()).containsExactly("a", "b", "c");
  }

  @Test
  void cascadedToInTheOrderRaised() {
    commit(() -> {
      Order order = order().note("a");
      order.lines().add(new Line().note("b"));
      order.note("c");
    });
    assertThat(stored.notes()).containsExactly("a", "b", "c");
  }

  @Test
  void mergedWithItsChildren() {
    Order detached = new Order(id + "-merged");
    detached.lines().add(new Line());
    orders.save(detached);
    detached.note("parent").lines().getFirst().note("old child");
    detached.lines().add(new Line().note("new child"));
    orders.save(detached);
    assertThat(stored.notes()).containsExactly("parent", "old child", "new child");
    assertThat(Aggregate.eventsRaisedBy(detached)).isEmpty();
  }

  @Test
  void mergedAgainAfterARollback() {
    Order detached = order().become("paid").note("paid");
    rollBack(() -> orders.saveAndFlush(detached));
    orders.save(detached);
    assertThat(stored.notes()).containsExactly("paid");
  }

  @Test
  void deleted() {
    commit(() -> {
      Order order = order().note("cancelled");
      order.onWrite(() -> order.note("removed"));
      orders.delete(order);
    });
    assertThat(stored.notes()).containsExactly("cancelled", "removed");
  }

  @Test
  void deletedWhileDetached() {
    orders.delete(order().note("cancelled"));
    assertThat(stored.notes()).containsExactly("cancelled");
  }

  @Test
  void removedAsAnOrphan() {
    commit(() -> order().lines().add(new Line()));
    commit(() -> order().lines().remove(0).note("dropped"));
    assertThat(stored.notes()).containsExactly("dropped");
  }

  @Test
  void raisedOnceTheIdIsGenerated() {
    Line line = new Line().announcingItsId();
    commit(() -> entities.persist(line));
    assertThat(stored.notes()).containsExactly("id " + line.id());
  }

  @Test
  void insertedEarlyAndThenCleared() {
    commit(() -> {
      entities.persist(new Line().note("added"));
      entities.clear();
    });
    assertThat(stored.notes()).containsExactly("added");
  }

  @Test
  void discardedWithTheChangesThatTheyTellOf() {
    commit(() -> {
      entities.refresh(order().become("refreshed").note("refreshed"));
      entities.flush();
      entities.detach(order().become("detached").note("detached"));
      order().become("cleared").note("cleared");
      entities.clear();
    });
    assertThat(stored.notes()).isEmpty();
    assertThat(savedStatus()).isEqualTo("new");
  }

  @Test
  void insertedByAStatelessSession() {
    commit(() -> {
      try (var session =
          entities.unwrap(Session.class).statelessWithOptions().connection().open()) {
        session.insert(new Order(id + "-stateless").note("placed"));
      }
    });
    assertThat(stored.notes()).containsExactly("placed");
  }

  @Test
  void refusedInAnEntityManagerThatSpringDoesNotManage() {
    try (var own = entities.getEntityManagerFactory().createEntityManager()) {
      own.getTransaction().begin();
      own.find(Order.class, id).become("paid").note("paid");
      commit(() ->
          assertThatThrownBy(own::flush).isInstanceOf(IllegalTransactionStateException.class));
      own.getTransaction().rollback();
    }
    assertThat(stored.notes()).isEmpty();
  }

  @Test
  void manyEventsBecomeBundlesUnderTheAggregatesCorrelationId() {
    commit(() -> {
      Order order = order();
      order.correlateBy("run-7");
      for (int chunk = 0; chunk < 3; chunk++) {
        IntStream.range(0, 500).forEach(number -> order.note("n" + number));
        entities.flush();
        assertThat(Aggregate.eventsRaisedBy(order)).isEmpty();
      }
    });
    assertThat(stored.rows()).hasSize(3);
    assertThat(stored.headers())
        .hasSize(1500)
        .allMatch(headers -> "run-7".equals(headers.get(HeaderNames.CORRELATION_ID)));
  }

  @Test
  void anEventKeepsTheContextThatItWasRaisedIn() {
    commit(() -> {
      try (var scope = EventContext.correlatedBy("request-1")) {
        order().note("inside");
      }
      order().note("outside");
    });
    assertThat(stored.headers())
        .extracting(headers -> headers.get(HeaderNames.CORRELATION_ID))
        .containsExactly("request-1", null);
  }
}
