package com.example.orders;

import dev.waybill.outbox.Aggregate;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.util.UUID;

@Entity
@Table(name = "orders")
class Order extends Aggregate {
  @Id private UUID id;
  private BigDecimal total;
  private boolean cancelled;
  @Version private Long version;

  protected Order() {}

  Order(UUID id, BigDecimal total) {
    this.id = id;
    this.total = total;
    raise(new OrderPlaced(id, total));
  }

  void cancel() {
    if (!cancelled) {
      cancelled = true;
      raise(new OrderCancelled(id, total));
    }
  }
}
