package dev.waybill.test;

import dev.waybill.events.EventCodec;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.EventTypes;
import dev.waybill.spring.WaybillSchema;
import dev.waybill.test.WaybillTest.Delivery;
import dev.waybill.test.WaybillTest.Servers;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;

/** Starts the servers for a context. Its components are part of the key that caches contexts. */
record WaybillTestCustomizer(Servers servers, Delivery delivery) implements ContextCustomizer {

  @Override
  public void customizeContext(
      ConfigurableApplicationContext configurable, MergedContextConfiguration configuration) {
    var context = (GenericApplicationContext) configurable;
    Backend backend =
        servers == Servers.EMBEDDED
            ? EmbeddedServers.start()
            : ContainerServers.start(context.getEnvironment());
    // Registered before every bean, and so destroyed after them all.
    context
        .getDefaultListableBeanFactory()
        .registerDisposableBean("waybillTestServers", backend.end());
    context
        .getEnvironment()
        .getPropertySources()
        .addFirst(
            new MapPropertySource("waybillTest", backend.properties(context.getEnvironment())));
    context.registerBean(TestEvents.class, () -> testEvents(context));
    if (delivery == Delivery.HOSTILE) {
      context.registerBean(
          LostCommits.class, () -> new LostCommits(context.getBeanProvider(WaybillSchema.class)));
    }
  }

  private TestEvents testEvents(GenericApplicationContext context) {
    var dataSource = context.getBean(WaybillSchema.class).dataSource();
    Duration timeout =
        Binder.get(context.getEnvironment())
            .bind("waybill.test.timeout", Duration.class)
            .orElseGet(() -> Duration.ofSeconds(60));
    return new TestEvents(
        new OutboxAccess(
            dataSource,
            context.getBean(EventTypes.class),
            context.getBean(EventCodec.class),
            context.getBean(EventSerializer.class)),
        new Deliveries(dataSource, timeout),
        delivery);
  }

  static final class Factory implements ContextCustomizerFactory {
    @Override
    public @Nullable ContextCustomizer createContextCustomizer(
        Class<?> testClass, List<ContextConfigurationAttributes> attributes) {
      WaybillTest test =
          TestContextAnnotationUtils.findMergedAnnotation(testClass, WaybillTest.class);
      return test == null ? null : new WaybillTestCustomizer(test.servers(), test.delivery());
    }
  }
}
