package com.example.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.test.TestEvents;
import dev.waybill.test.WaybillTest;
import dev.waybill.test.WaybillTest.Delivery;
import java.math.BigDecimal;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.transaction.support.TransactionTemplate;

@WaybillTest(delivery = Delivery.HOSTILE)
@AutoConfigureMockMvc
class OrdersTest {
  @Autowired TestEvents events;
  @Autowired MockMvcTester http;
  @Autowired Orders orders;
  @Autowired Sales sales;
  @Autowired JdbcTemplate jdbc;
  @Autowired TransactionTemplate transaction;

  final UUID id = UUID.randomUUID();
  final BigDecimal total = new BigDecimal("19.90");

  @Test
  void anOrderIsInvoicedOnceToItsTenant() {
    assertThat(http.put().uri("/orders/{id}?total=19.90", id).header("X-Tenant", "acme"))
        .hasStatusOk();

    events.assertPublished(OrderPlaced.class).containsExactly(new OrderPlaced(id, total));
    events.awaitDelivery();
    assertThat(jdbc.queryForList("SELECT tenant FROM invoice WHERE order_id = ?", String.class, id))
        .containsExactly("acme");
  }

  @Test
  void aCancelledOrderLeavesTheSales() {
    BigDecimal before = sales.total();
    orders.save(new Order(id, total));
    events.awaitDelivery();
    assertThat(sales.total()).isEqualByComparingTo(before.add(total));

    assertThat(http.delete().uri("/orders/{id}", id)).hasStatusOk();

    events.awaitDelivery();
    assertThat(sales.total()).isEqualByComparingTo(before);
  }

  @Test
  void anOrderThatRollsBackPublishesNothing() {
    transaction.executeWithoutResult(
        status -> {
          orders.save(new Order(id, total));
          status.flush();
          status.setRollbackOnly();
        });

    events.assertNothingPublished();
  }
}
