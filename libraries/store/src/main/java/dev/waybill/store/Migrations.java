package dev.waybill.store;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** Creates and upgrades the schema {@code waybill}, under a Flyway history table of its own. */
public final class Migrations {
  private Migrations() {}

  /** Blocks until the schema is current. Any number of processes may call it at once. */
  public static void migrate(DataSource dataSource) {
    Flyway.configure(Migrations.class.getClassLoader())
        .dataSource(dataSource)
        .schemas("waybill")
        .table("schema_history")
        .locations("classpath:dev/waybill/store/migration")
        .failOnMissingLocations(true)
        .load()
        .migrate();
  }
}
