package dev.waybill.relay.protocol;

import dev.waybill.events.Topics;

/** The topic under which the relay sends or holds an event. */
public final class Routing {
  /** Longer than any legal name, and short enough for the index on held keys. */
  private static final int MAX_LENGTH = 300;

  private Routing() {}

  public static String topicOf(Topics topics, String type) {
    String topic = topics.topicOf(type);
    return topic.codePointCount(0, topic.length()) <= MAX_LENGTH
        ? topic
        : topic.substring(0, topic.offsetByCodePoints(0, MAX_LENGTH));
  }
}
