package dev.waybill.inbox;

import dev.waybill.events.EventCodec;
import dev.waybill.events.EventTypes;
import dev.waybill.events.Topics;
import dev.waybill.spring.WaybillSchema;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.tracing.Tracer;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * Runs the application's {@link Handler} methods, and provides {@link Inbox} and {@link
 * StaleEventGuard}.
 */
@AutoConfiguration
@EnableConfigurationProperties(InboxProperties.class)
public final class InboxAutoConfiguration {

  @Bean
  @ConditionalOnMissingBean
  InboxDatabase waybillInboxDatabase(
      WaybillSchema schema, ObjectProvider<PlatformTransactionManager> managers) {
    PlatformTransactionManager manager = managers.getIfUnique();
    if (manager == null) {
      throw new InboxSetupException(
          "The inbox needs one transaction manager, and found none or several.",
          "Mark one @Primary, or define an InboxDatabase bean.");
    }
    return new InboxDatabase(schema, manager);
  }

  @Bean
  @ConditionalOnMissingBean
  StaleEventGuard waybillStaleEventGuard(InboxDatabase database) {
    return new GuardTables(database);
  }

  @Bean
  @ConditionalOnMissingBean
  Inbox waybillInbox(InboxRuntime runtime, InboxDatabase database) {
    return new DefaultInbox(runtime, database);
  }

  @Bean
  InboxRuntime waybillInboxRuntime(
      ConfigurableApplicationContext context,
      InboxProperties properties,
      InboxDatabase database,
      EventTypes types,
      Topics topics,
      EventCodec codec,
      KafkaAdmin kafka,
      ObjectProvider<HandlerSpans> spans,
      ObjectProvider<InboxKafkaCustomizer> customizers) {
    Supplier<List<InboxConsumer>> discovery =
        () -> {
          var check = new TransactionCheck(context.getBeanFactory(), database);
          var all = Subscriptions.discover(context.getBeanFactory(), types, topics, check);
          properties.refuseStrangers(all.stream().map(Subscriptions::consumer).toList());
          return all.stream()
              .map(found ->
                  InboxConsumer.of(
                      found,
                      ConsumerSettings.of(found.consumer(), context.getEnvironment()),
                      database,
                      spans.getIfAvailable(() -> HandlerSpans.NONE)))
              .filter(consumer -> properties.enabled() && consumer.settings().enabled())
              .toList();
        };
    return new InboxRuntime(
        discovery,
        new Containers(kafka, properties.kafka(), customizers.orderedStream().toList()),
        codec);
  }

  @Bean
  @Lazy(false)
  Pruner waybillInboxPruner(InboxRuntime runtime, InboxProperties properties) {
    return new Pruner(runtime, properties);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(Tracer.class)
  static class Tracing {

    @Bean
    HandlerSpans waybillHandlerSpans(ObjectProvider<Tracer> tracers) {
      Tracer tracer = tracers.getIfUnique();
      return tracer == null ? HandlerSpans.NONE : new TracerSpans(tracer);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  static class Metrics {

    @Bean
    @ConditionalOnMissingBean(name = "waybillInboxMeters")
    MeterBinder waybillInboxMeters(InboxRuntime runtime) {
      return new InboxMeters(runtime);
    }
  }
}
