package dev.waybill.outbox.shop;

import dev.waybill.outbox.Aggregate;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;

/** Unversioned, and inserted as soon as it is persisted. */
@Entity
public class Line extends Aggregate {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private Long id;

  public Long id() {
    return id;
  }

  public Line note(String note) {
    raise(new Noted("line", note));
    return this;
  }
}
