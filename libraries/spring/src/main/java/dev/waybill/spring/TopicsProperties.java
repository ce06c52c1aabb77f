package dev.waybill.spring;

import dev.waybill.events.Topics;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where events go.
 *
 * @param prefix Put before an event's name to give its topic. Publisher, relay and consumers need
 *     the same value.
 * @param routes Whole topic names by event name, in place of prefix and name. Types that share a
 *     topic keep their order within a key.
 */
@ConfigurationProperties(prefix = "waybill.topics", ignoreUnknownFields = false)
record TopicsProperties(
    @DefaultValue(Topics.DEFAULT_PREFIX) String prefix, @DefaultValue Map<String, String> routes) {}
