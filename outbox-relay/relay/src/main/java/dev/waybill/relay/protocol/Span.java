package dev.waybill.relay.protocol;

/**
 * The part of a partition that an unmarked transaction holds back from readers. Other writers'
 * records can lie in it too.
 *
 * @param from the offset of the transaction's first record there
 * @param to an offset after its last
 */
public record Span(String topic, int partition, long from, long to) {
  @Override
  public String toString() {
    return "%s-%d from offset %d".formatted(topic, partition, from);
  }
}
