package dev.waybill.server.doctor;

import dev.waybill.relay.Installation;
import dev.waybill.server.access.Systems;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The script with which a DBA prepares a database for a relay that may not run DDL. */
public final class SetupSql {
  private SetupSql() {}

  /** With no role given, it is for the one that connects. */
  public static String of(Systems systems, @Nullable String role) throws SQLException {
    String quoted;
    try (Connection connection = systems.database()) {
      String sql = "SELECT quote_ident(coalesce(?, current_user::text))";
      quoted = Sql.query(connection, sql, row -> row.getString(1), role).getFirst();
    }
    return """
    -- The schema comes first: start an application that has a Waybill starter,
    -- or run "waybill migrate" with the owner's URL. Then, as a superuser:
    ALTER ROLE %1$s REPLICATION;
    GRANT USAGE ON SCHEMA waybill TO %1$s;
    %2$s
    DO $$ BEGIN
      IF %3$s IS NULL THEN
        DROP PUBLICATION IF EXISTS %4$s;
        %5$s;
      END IF;
    END $$;
    """
        .formatted(
            quoted,
            Grant.NEEDED.stream().map(grant -> grant.sql(quoted)).collect(Collectors.joining("\n")),
            Installation.PUBLICATION_IDENTITY.strip(),
            Installation.PUBLICATION,
            Installation.CREATE_PUBLICATION);
  }
}
