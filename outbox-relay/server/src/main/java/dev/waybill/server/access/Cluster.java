package dev.waybill.server.access;

import dev.waybill.events.Topics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** The questions that operations put to Kafka. */
public record Cluster(Admin admin) {

  public static <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw new OperationException("Kafka", e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new OperationException("Interrupted while waiting for Kafka");
    }
  }

  /** The partitions of those topics that exist. */
  public List<TopicPartition> partitions(Collection<String> topics) {
    List<TopicPartition> partitions = new ArrayList<>();
    admin
        .describeTopics(topics.stream().filter(Topics::isLegal).toList())
        .topicNameValues()
        .forEach((topic, answer) -> {
          Throwable failure =
              await(answer.toCompletionStage().handle((_, e) -> e).toCompletableFuture());
          if (!(failure instanceof UnknownTopicOrPartitionException)) {
            await(answer)
                .partitions()
                .forEach(p -> partitions.add(new TopicPartition(topic, p.partition())));
          }
        });
    return partitions;
  }

  /** An offset is -1 where the partition has no record that fits. */
  public Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec spec) {
    Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
    partitions.forEach(partition -> asked.put(partition, spec));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listOffsets(asked).all())
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  public Map<String, String> settings(ConfigResource.Type type, String name) {
    ConfigResource resource = new ConfigResource(type, name);
    Map<String, String> settings = new HashMap<>();
    await(admin.describeConfigs(List.of(resource)).all())
        .values()
        .forEach(config -> config.entries().forEach(e -> settings.put(e.name(), e.value())));
    return settings;
  }
}
