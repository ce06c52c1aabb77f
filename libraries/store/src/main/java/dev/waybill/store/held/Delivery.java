package dev.waybill.store.held;

import dev.waybill.store.Message;

/**
 * A message for a topic. Partition, offset and timestamp are those of the record a consumer read.
 *
 * @param maybeDuplicate whether it is too old for the consumer to tell if it has had it
 */
public record Delivery(
    String topic,
    int partition,
    long offset,
    long timestamp,
    boolean maybeDuplicate,
    Message message) {

  /** For a message that is not in Kafka yet. */
  public Delivery(String topic, Message message) {
    this(topic, -1, -1, -1, false, message);
  }

  /** Its key's later events have long gone ahead, so it is held apart from them. */
  public Delivery asMaybeDuplicate() {
    return new Delivery(topic, partition, offset, timestamp, true, message);
  }

  public HeldKey key() {
    return maybeDuplicate ? HeldKey.alone(topic, message.id()) : HeldKey.of(topic, message);
  }
}
