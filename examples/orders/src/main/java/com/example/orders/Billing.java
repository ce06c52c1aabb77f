package com.example.orders;

import dev.waybill.events.Envelope;
import dev.waybill.inbox.Handler;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** A consumer that takes one event at a time, with its headers. */
@Component
class Billing {
  private final JdbcTemplate jdbc;

  Billing(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  @Handler(consumer = "billing")
  void on(Envelope<OrderPlaced> placed) {
    jdbc.update(
        "INSERT INTO invoice (order_id, tenant, amount) VALUES (?, ?, ?)",
        placed.event().orderId(),
        placed.headers().get(TenantHeader.NAME),
        placed.event().total());
  }
}
