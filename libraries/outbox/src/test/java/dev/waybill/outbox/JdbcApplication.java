package dev.waybill.outbox;

import dev.waybill.servers.SharedServers;
import dev.waybill.spring.EventsAutoConfiguration;
import dev.waybill.spring.SchemaAutoConfiguration;
import dev.waybill.spring.TopicsAutoConfiguration;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A small application on a database of its own, for tests that change its beans or settings. */
final class JdbcApplication {
  private JdbcApplication() {}

  static ApplicationContextRunner create() {
    return new ApplicationContextRunner()
        .withPropertyValues(
            "spring.datasource.url=" + SharedServers.newDatabaseUrl(),
            "spring.datasource.hikari.minimum-idle=1")
        .withConfiguration(
            AutoConfigurations.of(
                DataSourceAutoConfiguration.class,
                DataSourceTransactionManagerAutoConfiguration.class,
                EventsAutoConfiguration.class,
                SchemaAutoConfiguration.class,
                TopicsAutoConfiguration.class,
                OutboxAutoConfiguration.class));
  }

  /** Commits the events, and returns all that the outbox then holds. */
  static StoredEvents publish(ApplicationContext context, Object... events) {
    new TransactionTemplate(context.getBean(PlatformTransactionManager.class))
        .executeWithoutResult(_ -> context.getBean(Outbox.class).publishAll(List.of(events)));
    return new StoredEvents(context.getBean(DataSource.class));
  }
}
