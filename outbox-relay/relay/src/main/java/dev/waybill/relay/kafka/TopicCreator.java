package dev.waybill.relay.kafka;

import dev.waybill.events.Topics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates the topics that are missing. It looks first, so existing ones need no right to create.
 */
final class TopicCreator {
  private static final Logger LOG = LoggerFactory.getLogger(TopicCreator.class);

  private final Admin admin;
  private final Set<String> known = new HashSet<>();

  TopicCreator(Admin admin) {
    this.admin = admin;
  }

  void ensure(
      Collection<String> names, Function<String, NewTopic> definition, Runnable whileWaiting) {
    List<String> unknown = names.stream().filter(name -> !known.contains(name)).toList();
    if (unknown.isEmpty()) {
      return;
    }
    List<NewTopic> missing = findMissing(unknown, whileWaiting).stream().map(definition).toList();
    admin
        .createTopics(missing)
        .values()
        .forEach((name, created) -> {
          try {
            Futures.await(created, whileWaiting);
            LOG.info("Created the topic {}", name);
          } catch (TopicExistsException raced) {
            LOG.debug("Something else has just created {}", name);
          }
        });
    known.addAll(unknown);
  }

  private List<String> findMissing(List<String> names, Runnable whileWaiting) {
    for (String name : names) {
      if (!Topics.isLegal(name)) {
        // Without the name, which is the writer's text and would reach the log.
        throw new InvalidTopicException(
            "The event's type gives an illegal topic name. Route it to a legal one with"
                + " waybill.topics.routes.");
      }
    }
    List<String> missing = new ArrayList<>();
    admin
        .describeTopics(names)
        .topicNameValues()
        .forEach((name, described) -> {
          try {
            Futures.await(described, whileWaiting);
          } catch (UnknownTopicOrPartitionException _) {
            missing.add(name);
          }
        });
    return missing;
  }
}
