package dev.waybill.relay.autoconfigure;

import dev.waybill.events.Topics;
import dev.waybill.relay.Relay;
import dev.waybill.relay.RelaySettings;
import dev.waybill.spring.TopicsAutoConfiguration;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/** Runs a relay. It adds no health indicator: its outages are not the application's. */
@AutoConfiguration(after = TopicsAutoConfiguration.class)
@ConditionalOnBooleanProperty(name = "waybill.relay.enabled", matchIfMissing = true)
@EnableConfigurationProperties(RelayProperties.class)
public final class RelayAutoConfiguration {

  @Bean
  @ConditionalOnMissingBean({RelaySettings.class, Relay.class})
  RelaySettings waybillRelaySettings(RelayProperties properties, Topics topics) {
    try {
      return properties.toSettings(topics);
    } catch (IllegalArgumentException e) {
      throw new RelaySettingsException(e);
    }
  }

  @Bean(initMethod = "start")
  @Lazy(false)
  @ConditionalOnMissingBean
  Relay waybillRelay(RelaySettings settings) {
    return new Relay(settings);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  static class Metrics {
    @Bean
    @ConditionalOnMissingBean(name = "waybillRelayMetrics")
    MeterBinder waybillRelayMetrics(Relay relay) {
      return new RelayMetrics(relay);
    }
  }
}
