package dev.waybill.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NESTED;

import dev.waybill.events.Event;
import dev.waybill.events.EventFormatException;
import dev.waybill.outbox.shop.Noted;
import dev.waybill.outbox.shop.Order;
import dev.waybill.store.Message;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.test.context.TestPropertySource;

@TestPropertySource(properties = ShopFixture.WITHOUT_JPA)
class JdbcPublishingTest extends DirectPublishingContract {

  @Test
  void aSavepointRollbackUndoesItsOwnEventsOnly() {
    commit(() -> {
      publish("outer");
      rollBack(PROPAGATION_NESTED, () -> publish("undone"));
      transaction(PROPAGATION_NESTED).executeWithoutResult(_ -> publish("kept"));
    });
    assertThat(stored.notes()).containsExactly("outer", "kept");
    assertThat(listeners.heard("before")).containsExactly("outer", "kept");
    assertThat(listeners.heard("after")).containsExactly("outer", "kept");
    assertThat(listeners.heard("rollback")).containsExactly("undone");
  }

  @Test
  void aRefusalInsideASavepointSparesTheOuterTransaction() {
    commit(() -> {
      assertThatThrownBy(() ->
              transaction(PROPAGATION_NESTED)
                  .executeWithoutResult(_ -> publish("x".repeat(1 << 20))))
          .isInstanceOf(EventRefusedException.class);
      publish("kept");
    });
    assertThat(stored.notes()).containsExactly("kept");
  }

  @Event(name = "Counted", aggregate = "counter", key = "number")
  record Counted(int number) {}

  @Test
  void aLongStreamIsWrittenAsItIsReadInBundlesAndInOrder() {
    Stream<Counted> events =
        IntStream.range(0, 20_000)
            .mapToObj(number -> {
              if (number == 10_000) {
                assertThat(stored.messages()).hasSizeGreaterThan(5000);
              }
              return new Counted(number);
            });
    commit(() -> outbox.publishAll(events));
    assertThat(stored.rows()).hasSizeLessThan(100);
    List<Message> messages = stored.messages();
    assertThat(messages.stream().map(Message::id).toList()).isSorted().doesNotHaveDuplicates();
    assertThat(messages.stream().map(message -> new String(message.key(), UTF_8)).toList())
        .isEqualTo(IntStream.range(0, 20_000).mapToObj(String::valueOf).toList());
  }

  @Test
  void anAggregateWithoutJpaIsPublishedOnce() {
    Order order = new Order("plain").note("a").note("b");
    assertThat(Aggregate.eventsRaisedBy(order)).hasSize(2);
    commit(() -> outbox.publishRaisedBy(order));
    commit(() -> outbox.publishRaisedBy(order));
    assertThat(stored.notes()).containsExactly("a", "b");
  }

  @Test
  void refusesWhatIsNotAnEventOrHasNoKey() {
    assertThatThrownBy(() -> commit(() -> outbox.publish("text")))
        .hasMessageContaining("is not an event");
    assertThatThrownBy(() -> commit(() -> outbox.publish(new Noted(null, "a"))))
        .hasMessageContaining("is null");
    assertThatThrownBy(() -> commit(() -> outbox.publish(new Noted("a\0", "a"))))
        .hasMessageContaining("NUL");
  }

  @Event(name = "Order placed", aggregate = "order", key = "id")
  record BadlyNamed(int id) {}

  @Test
  void refusesANameThatKafkaWould() {
    assertThatThrownBy(() -> commit(() -> outbox.publish(new BadlyNamed(1))))
        .hasMessageContaining("'Order placed', which Kafka refuses");
  }

  @Event(name = "Unwritable", aggregate = "order", key = "id")
  record Unwritable(int id, String pay) {
    @Override
    public String pay() {
      throw new IllegalStateException("cannot format " + pay);
    }
  }

  @Test
  void noFailureQuotesThePayload() {
    assertThatThrownBy(() -> commit(() -> outbox.publish(new Unwritable(1, "secret"))))
        .isInstanceOf(EventFormatException.class)
        .hasMessageNotContaining("secret")
        .hasNoCause();
    assertThatThrownBy(() ->
            commit(() -> {
              jdbc.execute("ALTER TABLE waybill.outbox ADD CHECK (type <> 'Noted')");
              publish("secret");
            }))
        .isInstanceOf(DataIntegrityViolationException.class)
        .hasMessageNotContaining("secret")
        .rootCause()
        .hasMessageNotContaining("secret");
  }
}
