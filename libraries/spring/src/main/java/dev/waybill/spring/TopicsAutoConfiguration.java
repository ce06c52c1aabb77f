package dev.waybill.spring;

import dev.waybill.events.Topics;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Provides {@link Topics}. */
@AutoConfiguration
@EnableConfigurationProperties(TopicsProperties.class)
public final class TopicsAutoConfiguration {

  @Bean
  @ConditionalOnMissingBean
  Topics waybillTopics(TopicsProperties properties) {
    return new Topics(properties.prefix(), properties.routes());
  }
}
