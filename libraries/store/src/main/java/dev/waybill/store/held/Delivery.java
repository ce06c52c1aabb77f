package dev.waybill.store.held;

import dev.waybill.store.Message;

/** A message for a topic. Partition and offset say where a consumer read it. */
public record Delivery(String topic, int partition, long offset, Message message) {

  /** For a message that is not in Kafka yet. */
  public Delivery(String topic, Message message) {
    this(topic, -1, -1, message);
  }

  public HeldKey key() {
    return HeldKey.of(topic, message);
  }
}
