package dev.waybill.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.test.Shop.Booked;
import dev.waybill.test.Shop.Sold;
import dev.waybill.test.WaybillTest.Delivery;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

@WaybillTest(delivery = Delivery.HOSTILE)
class HostileDeliveryTest {
  @Autowired TestEvents events;
  @Autowired Shop shop;
  @Autowired List<MeterBinder> binders;

  @Test
  void effectsOutsideTheTransactionRepeatAndThoseInsideDoNot() {
    events.send(new Sold("lamp")).send(new Sold("desk")).awaitDelivery();

    assertThat(shop.entries()).containsExactlyInAnyOrder("lamp", "desk");
    events.assertPublished(Booked.class).hasSize(2);
    assertThat(Collections.frequency(shop.mails, "lamp")).isGreaterThan(1);
    assertThat(Collections.frequency(shop.mails, "desk")).isGreaterThan(1);
    var meters = new SimpleMeterRegistry();
    binders.forEach(binder -> binder.bindTo(meters));
    await()
        .until(() ->
            meters
                    .get("waybill.inbox.duplicates")
                    .tag("consumer", "books")
                    .functionCounter()
                    .count()
                >= 2);
  }
}
