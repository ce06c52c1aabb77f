package dev.waybill.outbox;

import dev.waybill.outbox.shop.Order;
import dev.waybill.outbox.shop.Orders;
import jakarta.persistence.EntityManager;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;

/** Adds one saved order that has raised nothing. */
abstract class AggregateFixture extends ShopFixture {
  final String id = UUID.randomUUID().toString();

  @Autowired Orders orders;
  @Autowired EntityManager entities;

  @BeforeEach
  void saveOrder() {
    orders.save(new Order(id));
  }

  Order order() {
    return orders.findById(id).orElseThrow();
  }

  String savedStatus() {
    return order().status();
  }
}
