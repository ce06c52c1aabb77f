package dev.waybill.outbox;

import dev.waybill.events.EventCodec;
import dev.waybill.events.EventIds;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.EventType;
import dev.waybill.events.EventTypes;
import dev.waybill.events.Topics;
import dev.waybill.spring.WaybillSchema;
import io.micrometer.tracing.Tracer;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Provides {@link Outbox}, {@link EventDispatcher} and {@link EventIds}. */
@AutoConfiguration
@EnableConfigurationProperties(OutboxProperties.class)
public final class OutboxAutoConfiguration {

  @Bean
  @ConditionalOnMissingBean
  Outbox waybillOutbox(WaybillSchema schema) {
    return new TransactionalOutbox(schema.dataSource());
  }

  @Bean
  @ConditionalOnMissingBean
  EventIds waybillEventIds() {
    return EventIds.rising();
  }

  @Bean
  @ConditionalOnMissingBean
  EventDispatcher waybillEventDispatcher(
      WaybillSchema schema,
      EventTypes types,
      EventCodec codec,
      EventSerializer serializer,
      Topics topics,
      OutboxProperties properties) {
    types.all().stream()
        .filter(EventType::external)
        .forEach(type -> topics.legalTopicOf(type.name()));
    var sizeLimit = new SizeLimit(properties.maxEventSize().toBytes());
    return new TableDispatcher(schema.dataSource(), codec, serializer, topics, sizeLimit);
  }

  @Bean
  Publisher waybillPublisher(
      EventTypes types,
      EventIds ids,
      ObjectProvider<EventDecorator> decorators,
      EventDispatcher dispatcher,
      ApplicationEventPublisher listeners) {
    return new Publisher(types, ids, decorators.orderedStream().toList(), dispatcher, listeners);
  }

  @Bean
  static WatcherInstaller waybillWatcherInstaller(BeanFactory beans) {
    return new WatcherInstaller(beans);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(Tracer.class)
  static class Tracing {
    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    @ConditionalOnMissingBean(name = "waybillTraceDecorator")
    EventDecorator waybillTraceDecorator(ObjectProvider<Tracer> tracer) {
      return new TraceDecorator(tracer.getIfAvailable(() -> Tracer.NOOP));
    }
  }
}
