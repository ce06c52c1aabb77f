package dev.waybill.server.doctor;

import dev.waybill.relay.Installation;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Systems;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;

/** Whether the relay's role may do all that it has to. */
record RoleChecks(Systems systems, Connection connection, List<Check> checks) {
  private static final String ASK_A_DBA = "Have a DBA run what \"waybill doctor --sql\" prints.";

  void run() throws SQLException {
    replication();
    boolean mayCreate = holds("has_database_privilege(current_database(), 'CREATE')");
    if (!Systems.isInstalled(connection)) {
      String found =
          mayCreate
              ? "absent, and the relay will create it"
              : "absent, and this role may not create it";
      checks.add(Check.require("schema", mayCreate, found, ASK_A_DBA));
    } else if (!holds("has_schema_privilege('waybill', 'USAGE')")) {
      checks.add(Check.require("privileges", false, "no USAGE on the schema waybill", ASK_A_DBA));
    } else {
      privileges();
      publication(mayCreate);
    }
  }

  /** Only a real attempt covers the role, pg_hba.conf, a proxy and max_wal_senders at once. */
  private void replication() throws SQLException {
    PGSimpleDataSource source = systems.dataSource().unwrap(PGSimpleDataSource.class);
    source.setReplication("database");
    source.setAssumeMinServerVersion("15");
    source.setPreferQueryMode(PreferQueryMode.SIMPLE);
    try {
      source.getConnection().close();
      checks.add(Check.require("replication", true, "allowed", ""));
    } catch (SQLException e) {
      String fix =
          "ALTER ROLE ... REPLICATION (on RDS: GRANT rds_replication), and keep one of"
              + " max_wal_senders free.";
      checks.add(Check.require("replication", false, OperationException.describe(e), fix));
    }
  }

  private void privileges() throws SQLException {
    List<String> lacking = new ArrayList<>();
    for (Grant grant : Grant.NEEDED) {
      if (!grant.isHeld(connection)) {
        lacking.add(grant.relation());
      }
    }
    String found = lacking.isEmpty() ? "sufficient" : "too few on " + String.join(", ", lacking);
    checks.add(Check.require("privileges", lacking.isEmpty(), found, ASK_A_DBA));
  }

  private void publication(boolean mayCreate) throws SQLException {
    if (holds(
        "EXISTS (SELECT FROM pg_publication WHERE pubname = '%s')"
            .formatted(Installation.PUBLICATION))) {
      boolean whole = holds(Installation.PUBLICATION_IDENTITY + " IS NOT NULL");
      String found =
          whole ? "present" : "does not name waybill.outbox with all its inserts, rows and columns";
      checks.add(Check.require("publication", whole, found, ASK_A_DBA));
      return;
    }
    boolean canMake =
        mayCreate
            && holds(
                "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid ="
                    + " 'waybill.outbox'::regclass");
    String absent =
        canMake
            ? "absent, and the relay will create it"
            : "absent, and this role may not create it";
    checks.add(Check.require("publication", canMake, absent, ASK_A_DBA));
  }

  private boolean holds(String condition) throws SQLException {
    return Sql.query(connection, "SELECT (" + condition + ")", row -> row.getBoolean(1)).getFirst();
  }
}
