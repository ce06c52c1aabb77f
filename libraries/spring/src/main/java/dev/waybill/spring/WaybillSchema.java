package dev.waybill.spring;

import dev.waybill.store.Migrations;
import javax.sql.DataSource;

/**
 * The database that holds Waybill's tables, ready for use. An application with several data sources
 * declares this bean to say which one it is.
 */
public final class WaybillSchema {
  private final DataSource dataSource;

  private WaybillSchema(DataSource dataSource) {
    this.dataSource = dataSource;
  }

  /** Creates or upgrades the schema {@code waybill}, and touches no other. */
  public static WaybillSchema migrate(DataSource dataSource) {
    try {
      Migrations.migrate(dataSource);
    } catch (RuntimeException e) {
      throw new SchemaMigrationException(e);
    }
    return new WaybillSchema(dataSource);
  }

  /** For a schema that something else migrates, such as the relay. */
  public static WaybillSchema existing(DataSource dataSource) {
    return new WaybillSchema(dataSource);
  }

  /** The data source whose transactions events are written and marked in. */
  public DataSource dataSource() {
    return dataSource;
  }
}
