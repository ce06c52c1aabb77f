package dev.waybill.inbox;

import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/**
 * Hibernate logs an SQL error before the inbox sees it, and by default the driver quotes the
 * failing row there. The application's own setting, if any, wins.
 */
final class QuietDriverErrors implements EnvironmentPostProcessor {

  @Override
  public void postProcessEnvironment(
      ConfigurableEnvironment environment, SpringApplication application) {
    String setting = "spring.datasource.hikari.data-source-properties.logServerErrorDetail";
    environment
        .getPropertySources()
        .addLast(new MapPropertySource("waybillInbox", Map.of(setting, "false")));
  }
}
