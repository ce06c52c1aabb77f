package dev.waybill.server.doctor;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Privileges on one relation of the schema {@code waybill}. */
record Grant(String relation, List<String> privileges) {

  /** All that the relay, its console and the commands need, besides {@code REPLICATION}. */
  static final List<Grant> NEEDED =
      List.of(
          new Grant("schema_history", List.of("SELECT")),
          new Grant("outbox", List.of("SELECT", "DELETE")),
          new Grant("outbox_removed", List.of("SELECT", "DELETE")),
          new Grant("era_floor", List.of("UPDATE")),
          new Grant("relay", List.of("SELECT", "UPDATE")),
          new Grant("relayed", List.of("SELECT", "INSERT", "UPDATE", "DELETE")),
          new Grant("checkpoint", List.of("SELECT", "INSERT", "DELETE")),
          new Grant("held_key", List.of("SELECT", "INSERT", "UPDATE", "DELETE")),
          new Grant("held_event", List.of("SELECT", "INSERT", "UPDATE", "DELETE")),
          new Grant("held", List.of("SELECT")),
          new Grant("discarded_event", List.of("SELECT", "INSERT")),
          new Grant("operator_action", List.of("SELECT", "INSERT")),
          new Grant("consumer", List.of("SELECT")),
          new Grant("subscription", List.of("SELECT")),
          new Grant("consumer_offset", List.of("SELECT", "UPDATE")),
          new Grant("processed_event", List.of("SELECT")));

  String sql(String quotedRole) {
    return "GRANT %s ON waybill.%s TO %s;"
        .formatted(String.join(", ", privileges), relation, quotedRole);
  }

  boolean isHeld(Connection connection) throws SQLException {
    String sql = "SELECT bool_and(has_table_privilege(?, p)) FROM unnest(?::text[]) AS p";
    return Sql.query(
            connection,
            sql,
            row -> row.getBoolean(1),
            "waybill." + relation,
            privileges.toArray(String[]::new))
        .getFirst();
  }
}
