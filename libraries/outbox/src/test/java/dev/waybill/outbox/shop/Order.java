package dev.waybill.outbox.shop;

import dev.waybill.outbox.Aggregate;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PreRemove;
import jakarta.persistence.PreUpdate;
import jakarta.persistence.Table;
import jakarta.persistence.Transient;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;

/** Versioned, with an assigned id. */
@Entity
@Table(name = "orders")
public class Order extends Aggregate {
  @Id private String id;
  @Version private Long version;
  private String status = "new";

  @OneToMany(cascade = CascadeType.ALL, orphanRemoval = true)
  @JoinColumn(name = "order_id")
  private List<Line> lines = new ArrayList<>();

  @Transient private Runnable onWrite = () -> {};
  @Transient private String correlationId;

  protected Order() {}

  public Order(String id) {
    this.id = id;
  }

  public Order note(String note) {
    raise(new Noted(id, note));
    return this;
  }

  public Order become(String status) {
    this.status = status;
    return this;
  }

  public void onWrite(Runnable onWrite) {
    this.onWrite = onWrite;
  }

  public void correlateBy(String correlationId) {
    this.correlationId = correlationId;
  }

  public String status() {
    return status;
  }

  public List<Line> lines() {
    return lines;
  }

  @Override
  protected String correlationId() {
    return correlationId;
  }

  @PreUpdate
  @PreRemove
  void beforeWrite() {
    Runnable once = onWrite;
    onWrite = () -> {};
    once.run();
  }
}
