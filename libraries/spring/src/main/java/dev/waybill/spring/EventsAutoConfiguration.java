package dev.waybill.spring;

import dev.waybill.events.EventCodec;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.EventType;
import dev.waybill.events.EventTypes;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.events.Upcaster;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

/**
 * Provides {@link EventTypes}, {@link EventSerializer} and {@link EventCodec}, from the
 * application's classes and its {@link EventType} and {@link Upcaster} beans.
 */
@AutoConfiguration
@EnableConfigurationProperties(EventsProperties.class)
public final class EventsAutoConfiguration {

  @Bean
  @ConditionalOnMissingBean
  EventTypes waybillEventTypes(
      EventsProperties properties, ObjectProvider<EventType> table, ApplicationContext context) {
    var types = new EventTypes(table.orderedStream().toList(), properties.mappedPackages());
    List<String> packages = new ArrayList<>(properties.packages());
    if (AutoConfigurationPackages.has(context)) {
      packages.addAll(AutoConfigurationPackages.get(context));
    }
    var scanner = new EventScanner(context);
    packages.forEach(name -> scanner.annotatedUnder(name).forEach(types::typeOf));
    properties.mappedPackages().forEach(name -> scanner.directlyIn(name).forEach(types::typeOf));
    return types;
  }

  @Bean
  @ConditionalOnMissingBean
  EventSerializer waybillEventSerializer() {
    return new JsonEventSerializer();
  }

  @Bean
  @ConditionalOnMissingBean
  EventCodec waybillEventCodec(
      EventTypes types, EventSerializer serializer, ObjectProvider<Upcaster> upcasters) {
    return new EventCodec(types, serializer, upcasters.orderedStream().toList());
  }
}
