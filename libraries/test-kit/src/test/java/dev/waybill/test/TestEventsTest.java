package dev.waybill.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.outbox.Outbox;
import dev.waybill.test.Shop.Booked;
import dev.waybill.test.Shop.Browsed;
import dev.waybill.test.Shop.Sold;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

@WaybillTest
class TestEventsTest {
  @Autowired TestEvents events;
  @Autowired Shop shop;
  @Autowired Outbox outbox;
  @Autowired TransactionTemplate transaction;
  @Autowired DataSource dataSource;

  @Test
  void awaitsTheWholeChainOfHandlers() {
    events.send(new Sold("lamp")).awaitDelivery();

    assertThat(shop.mails).containsOnlyOnce("lamp");
    events.assertPublished(Booked.class).containsExactly(new Booked("lamp"));
  }

  @Test
  void readsBundlesInOrder() {
    List<Sold> sales = IntStream.range(0, 100).mapToObj(i -> new Sold("nail " + i)).toList();
    transaction.executeWithoutResult(_ -> outbox.publishAll(sales));

    events.assertPublished(Sold.class).containsExactlyElementsOf(sales);
    events.awaitDelivery();
    assertThat(shop.mails).containsAll(sales.stream().map(Sold::item).toList());
  }

  @RepeatedTest(2)
  void eachTestSeesOnlyItsOwnEvents() {
    events.assertNothingPublished();

    events.send("visitor-1", new Browsed("desk"), Map.of("tenant", "acme"));

    assertThatThrownBy(events::assertNothingPublished).hasMessageContaining("Browsed");
    assertThat(events.published(Browsed.class))
        .singleElement()
        .satisfies(envelope -> {
          assertThat(envelope.key()).isEqualTo("visitor-1");
          assertThat(envelope.headers()).containsEntry("tenant", "acme");
        });
  }

  @Test
  void anEventWithNoConsumerIsAwaitedAsFarAsKafka() {
    events.send("visitor-2", new Browsed("rug")).awaitDelivery();

    assertThat(
            new JdbcTemplate(dataSource)
                .queryForObject(
                    "SELECT status FROM waybill.event WHERE aggregateid = 'visitor-2'",
                    String.class))
        .isEqualTo("sent");
  }

  @Test
  void aParkedEventFailsTheWaitWithItsCauseAndATimeoutNamesWhatIsBehindIt() {
    events.send(new Sold("stolen"));
    assertThatThrownBy(events::awaitDelivery)
        .hasMessageContainingAll("books parked Sold", "not ours to sell");

    long parkedRow =
        new JdbcTemplate(dataSource)
            .queryForObject("SELECT max(seq) FROM waybill.outbox", Long.class);
    events.send("stolen", new Sold("behind it"));
    assertThatThrownBy(
            () -> new Deliveries(dataSource, Duration.ofMillis(200)).awaitAllAfter(parkedRow))
        .hasMessageContainingAll("Sold", "has not reached books");
  }

  @Test
  @Transactional
  void insideATransactionEventsCanBeSeenButNotAwaited() {
    outbox.publish(new Sold("draft"));

    events.assertPublished(Sold.class).containsExactly(new Sold("draft"));
    assertThatThrownBy(events::awaitDelivery).hasMessageContaining("Remove @Transactional");
  }
}
