package dev.waybill.inbox;

import dev.waybill.events.EventType;
import dev.waybill.events.EventTypes;
import dev.waybill.events.Topics;
import dev.waybill.store.held.HeldEvents;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;

/** The event types that one consumer handles. */
final class Subscriptions {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,39}");

  /** One event type, where it comes from and who takes it. */
  record Subscription(String type, String topic, Class<?> eventClass, HandlerMethod handler) {}

  private final String consumer;
  private final Map<String, Subscription> byType = new HashMap<>();

  private Subscriptions(String consumer) {
    this.consumer = consumer;
  }

  /** Finds the handlers among the beans, and groups them by consumer. */
  static Collection<Subscriptions> discover(
      ConfigurableListableBeanFactory beans,
      EventTypes types,
      Topics topics,
      TransactionCheck check) {
    var consumers = new TreeMap<String, Subscriptions>();
    for (String name : beans.getBeanNamesForType(Object.class)) {
      Class<?> type = AutoProxyUtils.determineTargetClass(beans, name);
      if (type == null || ScopedProxyUtils.isScopedTarget(name)) {
        continue;
      }
      handlersOf(type)
          .forEach((method, annotation) ->
              consumers
                  .computeIfAbsent(annotation.consumer(), Subscriptions::new)
                  .add(new HandlerMethod(beans.getBean(name), type, method, check), types, topics));
    }
    return consumers.values();
  }

  private static Map<Method, Handler> handlersOf(Class<?> type) {
    MethodIntrospector.MetadataLookup<Handler> lookup =
        method -> AnnotatedElementUtils.findMergedAnnotation(method, Handler.class);
    // A framework class may have methods whose optional dependencies are missing.
    return type.getName().startsWith("org.springframework.")
        ? Map.of()
        : MethodIntrospector.selectMethods(type, lookup);
  }

  private void add(HandlerMethod handler, EventTypes types, Topics topics) {
    if (!NAME.matcher(consumer).matches() || consumer.equals(HeldEvents.RELAY)) {
      throw new InboxSetupException(
          "The handler %s names its consumer '%s'.".formatted(handler, consumer),
          "Use up to 40 lower-case letters, digits and hyphens, starting with a letter. The name"
              + " 'relay' is taken.");
    }
    List<EventType> external =
        handler.eventClasses().map(types::typeOf).filter(EventType::external).toList();
    if (external.isEmpty()) {
      throw new InboxSetupException(
          "The handler %s takes an event that never leaves its process.".formatted(handler),
          "Use @EventListener for it, or make the event external.");
    }
    for (EventType type : external) {
      String name = type.name();
      var subscription =
          new Subscription(name, topics.legalTopicOf(name), type.javaClass(), handler);
      Subscription other = byType.put(name, subscription);
      if (other != null) {
        throw new InboxSetupException(
            "The consumer '%s' handles %s twice, in %s and in %s."
                .formatted(consumer, name, other.handler(), handler),
            "Keep one handler, or give each a consumer of its own.");
      }
    }
  }

  String consumer() {
    return consumer;
  }

  Collection<Subscription> all() {
    return byType.values();
  }

  @Nullable Subscription find(String type) {
    return byType.get(type);
  }

  /** The type of a record that names none, if the consumer expects only one on its topic. */
  @Nullable String onlyTypeOn(String topic) {
    List<Subscription> expected = all().stream().filter(s -> s.topic().equals(topic)).toList();
    return expected.size() == 1 ? expected.getFirst().type() : null;
  }
}
