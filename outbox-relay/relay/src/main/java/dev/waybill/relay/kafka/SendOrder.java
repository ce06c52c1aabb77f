package dev.waybill.relay.kafka;

import static java.util.Objects.requireNonNull;

import dev.waybill.store.held.Delivery;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.TopicPartition;

/**
 * The order in which a transaction's records go to the producer. It takes a whole batch's memory
 * for each partition that it meets, and sends what it has when that runs out. Records that hop
 * between hundreds of partitions would each become a batch.
 */
final class SendOrder {
  /** A quarter of the batches that the producer has memory for. */
  private static final int FEW_PARTITIONS = 64;

  private SendOrder() {}

  /**
   * Brings each partition's records together, and keeps their order.
   *
   * @param partitions how many each of the deliveries' topics has
   */
  static List<Delivery> of(List<Delivery> deliveries, Map<String, Integer> partitions) {
    if (partitions.values().stream().mapToInt(count -> count).sum() <= FEW_PARTITIONS) {
      return deliveries;
    }
    Map<TopicPartition, List<Delivery>> groups = new LinkedHashMap<>();
    for (Delivery delivery : deliveries) {
      byte[] key = delivery.message().key();
      int count = requireNonNull(partitions.get(delivery.topic()));
      // The producer still chooses. If it differs, a key's records are together all the same.
      int partition = key == null ? 0 : BuiltInPartitioner.partitionForKey(key, count);
      groups
          .computeIfAbsent(new TopicPartition(delivery.topic(), partition), _ -> new ArrayList<>())
          .add(delivery);
    }
    return groups.values().stream().flatMap(List::stream).toList();
  }
}
