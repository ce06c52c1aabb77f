package dev.waybill.events;

import java.util.Map;
import java.util.regex.Pattern;

/**
 * Says which topic carries an event type. Publisher, relay and consumers must agree on it.
 *
 * @param prefix put before the name of a type that has no route
 * @param routes whole topic names, by event name; several types may share one
 */
public record Topics(String prefix, Map<String, String> routes) {
  /** The prefix that Debezium's outbox router uses too. */
  public static final String DEFAULT_PREFIX = "outbox.event.";

  /** A topic per type, under the default prefix. */
  public static final Topics DEFAULT = new Topics(DEFAULT_PREFIX, Map.of());

  /** Refuses a prefix or route that Kafka would refuse. */
  public Topics {
    routes = Map.copyOf(routes);
    requireLegal(prefix + "X", "The topic prefix '" + prefix + "' gives topics such as");
    routes.forEach((type, topic) -> requireLegal(topic, "The route of " + type + " leads to"));
  }

  /** The topic of a type, whether or not Kafka would accept it. */
  public String topicOf(String type) {
    String routed = routes.get(type);
    return routed != null ? routed : prefix + type;
  }

  /**
   * The topic of a type.
   *
   * @throws EventDefinitionException if Kafka would refuse it
   */
  public String legalTopicOf(String type) {
    String topic = topicOf(type);
    requireLegal(topic, "The event " + type + " would go to the topic");
    return topic;
  }

  /** Whether Kafka accepts this as the name of a topic. */
  public static boolean isLegal(String topic) {
    return Rule.NAME.matcher(topic).matches();
  }

  static void requireLegal(String name, String subject) {
    if (!isLegal(name)) {
      throw new EventDefinitionException(
          subject
              + " '"
              + name
              + "', which Kafka refuses: a topic's name is 1 to 249 ASCII letters, digits, '.',"
              + " '_' or '-', and is not '.' or '..'.");
    }
  }

  private static final class Rule {
    static final Pattern NAME = Pattern.compile("(?!\\.\\.?$)[a-zA-Z0-9._-]{1,249}");
  }
}
