package com.example.orders;

import dev.waybill.inbox.Handler;
import java.math.BigDecimal;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** A running total. The two types have a topic each, and a sum does not mind which comes first. */
@Component
class Sales {
  private final JdbcTemplate jdbc;

  Sales(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  @Handler(consumer = "sales")
  void on(List<OrderPlaced> batch) {
    add(batch.stream().map(OrderPlaced::total).reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  @Handler(consumer = "sales")
  void on(OrderCancelled cancelled) {
    add(cancelled.total().negate());
  }

  BigDecimal total() {
    return jdbc.queryForObject("SELECT total FROM sales", BigDecimal.class);
  }

  private void add(BigDecimal amount) {
    jdbc.update("UPDATE sales SET total = total + ?", amount);
  }
}
