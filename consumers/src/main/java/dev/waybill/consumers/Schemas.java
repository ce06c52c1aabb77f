package dev.waybill.consumers;

import dev.waybill.consumers.support.PayrollConsumer;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Migrates each consumer's schema, under a history table of its own, before any event is read. */
@Component
class Schemas {
  Schemas(DataSource dataSource, ObjectProvider<PayrollConsumer> consumers) {
    for (PayrollConsumer consumer : consumers) {
      Flyway.configure()
          .dataSource(dataSource)
          .schemas(consumer.name())
          .locations("classpath:db/" + consumer.name())
          .failOnMissingLocations(true)
          .load()
          .migrate();
    }
  }
}
