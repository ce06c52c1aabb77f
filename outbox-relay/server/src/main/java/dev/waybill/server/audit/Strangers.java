package dev.waybill.server.audit;

import dev.waybill.server.access.Cluster;
import dev.waybill.server.access.Unreached;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsOptions;

/** Finds inboxes that read the topics, but whose databases nobody has named. */
final class Strangers {
  /** An inbox puts this and its consumer's name in the metadata of the offsets that it commits. */
  private static final String MARK = "waybill:";

  private Strangers() {}

  static List<Unreached> reading(Set<String> topics, Set<String> knownConsumers, Admin admin) {
    Map<String, ListConsumerGroupOffsetsSpec> groups = new HashMap<>();
    for (GroupListing group :
        Cluster.await(admin.listGroups(ListGroupsOptions.forConsumerGroups()).all())) {
      groups.put(group.groupId(), new ListConsumerGroupOffsetsSpec());
    }
    if (groups.isEmpty()) {
      return List.of();
    }
    return Cluster.await(admin.listConsumerGroupOffsets(groups).all()).values().stream()
        .flatMap(offsets -> offsets.entrySet().stream())
        .filter(offset -> topics.contains(offset.getKey().topic()) && offset.getValue() != null)
        .map(offset -> offset.getValue().metadata())
        .filter(metadata -> metadata.startsWith(MARK))
        .map(metadata -> metadata.substring(MARK.length()))
        .filter(consumer -> !knownConsumers.contains(consumer))
        .distinct()
        .sorted()
        .map(consumer ->
            new Unreached(
                consumer,
                "it reads these topics into another database. Give --inbox %s=JDBC_URL, or delete its Kafka group if it is retired."
                    .formatted(consumer)))
        .toList();
  }
}
