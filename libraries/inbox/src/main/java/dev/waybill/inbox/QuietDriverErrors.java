package dev.waybill.inbox;

import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/**
 * By default the driver's errors quote the failing row, and some of PostgreSQL's quote a value
 * whatever the driver is told. Hibernate logs them before the inbox sees them, and throws them too,
 * so its line can be spared. The application's own settings, if any, win.
 */
final class QuietDriverErrors implements EnvironmentPostProcessor {
  private static final Map<String, Object> DEFAULTS =
      Map.of(
          "spring.datasource.hikari.data-source-properties.logServerErrorDetail", "false",
          "logging.level.org.hibernate.orm.jdbc.error", "off");

  @Override
  public void postProcessEnvironment(
      ConfigurableEnvironment environment, SpringApplication application) {
    environment.getPropertySources().addLast(new MapPropertySource("waybillInbox", DEFAULTS));
  }
}
