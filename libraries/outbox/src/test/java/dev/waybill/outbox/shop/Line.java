package dev.waybill.outbox.shop;

import dev.waybill.outbox.Aggregate;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.PostPersist;
import jakarta.persistence.Transient;

/** Unversioned, and inserted as soon as it is persisted. */
@Entity
public class Line extends Aggregate {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private Long id;

  @Transient private boolean announceId;

  public Line announcingItsId() {
    announceId = true;
    return this;
  }

  @PostPersist
  void afterInsert() {
    if (announceId) {
      note("id " + id);
    }
  }

  public Long id() {
    return id;
  }

  public Line note(String note) {
    raise(new Noted("line", note));
    return this;
  }
}
