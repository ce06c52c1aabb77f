package dev.waybill.relay;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;

/**
 * The names that belong to one database's relay. They differ between databases, so that several can
 * share a PostgreSQL server and a Kafka cluster.
 *
 * @param id made with the schema, and kept by a backup or a dump
 */
public record Installation(UUID id, long databaseOid) {
  public static final String PUBLICATION = "waybill";

  /** The advisory lock that a leader holds: "waybill" in ASCII. Such locks are per database. */
  public static final long LEADER_LOCK = 0x77617962696c6cL;

  public static final String CREATE_PUBLICATION =
      "CREATE PUBLICATION waybill FOR TABLE waybill.outbox WITH (publish = 'insert')";

  /**
   * SQL for null unless the publication sends every insert whole. Any change to it gives a new
   * value.
   */
  public static final String PUBLICATION_IDENTITY =
      """
      (SELECT concat_ws('/', p.oid, p.xmin, r.oid, r.xmin)
       FROM pg_publication p JOIN pg_publication_rel r ON r.prpubid = p.oid
       WHERE p.pubname = 'waybill' AND p.pubinsert AND r.prrelid = 'waybill.outbox'::regclass
         AND r.prqual IS NULL AND r.prattrs IS NULL)
      """;

  /** Needs the schema to exist. */
  public static Installation of(Connection connection) throws SQLException {
    String sql =
        "SELECT installation, d.oid FROM waybill.relay, pg_database d WHERE datname ="
            + " current_database()";
    return Sql.query(
            connection, sql, row -> new Installation(row.getObject(1, UUID.class), row.getLong(2)))
        .stream()
        .findFirst()
        .orElseThrow(
            () -> new SQLException("waybill.relay has lost its row. Restore it from a backup."));
  }

  public String slot() {
    return "waybill_" + databaseOid;
  }

  public String positionTopic() {
    return "waybill.position." + id;
  }

  public String transactionalId() {
    return "waybill.relay." + id;
  }
}
