package dev.waybill.server.doctor;

import dev.waybill.relay.Installation;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.postgresql.PGConnection;

/** PostgreSQL's version and settings, its slots, and what stands between it and the relay. */
record ServerChecks(Connection connection, List<Check> checks) {

  void run() throws SQLException {
    int major = Integer.parseInt(setting("server_version_num")) / 10_000;
    checks.add(
        Check.require("version", major >= 15, "PostgreSQL " + major, "Upgrade to 15 or later."));
    boolean primary = value("NOT pg_is_in_recovery()").equals("true");
    checks.add(
        Check.require(
            "primary", primary, primary ? "yes" : "a standby", "Point the URL at the primary."));
    String walLevel = setting("wal_level");
    checks.add(
        Check.require(
            "wal_level",
            walLevel.equals("logical"),
            walLevel,
            "ALTER SYSTEM SET wal_level = logical; then restart PostgreSQL."));
    String limit = setting("max_slot_wal_keep_size");
    checks.add(
        Check.require(
            "slot retention",
            !limit.equals("-1"),
            limit.equals("-1") ? "unlimited: a relay that stays down fills the disk" : limit,
            "ALTER SYSTEM SET max_slot_wal_keep_size = '10GB'; SELECT pg_reload_conf();"
                + " Past the limit, the relay repairs from the table."));
    String encoding = setting("server_encoding");
    checks.add(
        Check.require(
            "encoding",
            !encoding.equals("SQL_ASCII"),
            encoding,
            "SQL_ASCII stores bytes that are not text. Dump and restore into a UTF8 database."));
    String synchronous = setting("synchronous_standby_names");
    checks.add(
        Check.require(
            "synchronous standbys",
            !synchronous.contains("*"),
            synchronous.isEmpty() ? "none" : synchronous,
            "With *, the relay's stream counts as a standby. Name them in"
                + " synchronous_standby_names."));
    pooler();
    slots();
    failover(major);
  }

  /** A pooler makes up the process id that it gives a client at log-in. */
  private void pooler() throws SQLException {
    int announced = connection.unwrap(PGConnection.class).getBackendPID();
    boolean direct = value("pg_backend_pid()").equals(Integer.toString(announced));
    checks.add(
        Check.require(
            "connection",
            direct,
            direct ? "direct" : "through a pooler",
            "Connect the relay straight to PostgreSQL: it needs a session lock and replication."));
  }

  private void slots() throws SQLException {
    // The role may not be able to read the installation's id yet, and the slot's name needs none.
    long database =
        Long.parseLong(value("SELECT oid FROM pg_database WHERE datname = current_database()"));
    String own = new Installation(new UUID(0, 0), database).slot();
    int others =
        Integer.parseInt(
            value("SELECT count(*) FROM pg_replication_slots WHERE slot_name <> ?", own));
    int most = Integer.parseInt(setting("max_replication_slots"));
    checks.add(
        Check.require(
            "free slot",
            others < most,
            "%d of %d taken by others".formatted(others, most),
            "Drop an unused slot, or raise max_replication_slots and restart PostgreSQL."));
    String idle =
        value(
            """
            SELECT coalesce(string_agg(slot_name, ', ' ORDER BY slot_name), '') FROM pg_replication_slots
            WHERE NOT active AND slot_name <> ?
            """,
            own);
    checks.add(
        Check.advise(
            "idle slots",
            idle.isEmpty(),
            idle.isEmpty() ? "none" : idle,
            "An idle slot keeps WAL. If nothing will read it: SELECT"
                + " pg_drop_replication_slot(name);"));
  }

  private void failover(int major) throws SQLException {
    // A physical WAL sender is connected to no database.
    String standbys =
        """
        EXISTS (SELECT FROM pg_replication_slots WHERE slot_type = 'physical')
        OR EXISTS (SELECT FROM pg_stat_replication JOIN pg_stat_activity USING (pid) WHERE datid IS NULL)
        """;
    if (value(standbys).equals("false")) {
      checks.add(Check.advise("failover", true, "no standby", ""));
    } else if (major < 17) {
      checks.add(
          Check.advise(
              "failover",
              false,
              "Kafka can get ahead of a standby",
              "PostgreSQL 17 has synchronized_standby_slots, which prevents that."));
    } else {
      String awaited = setting("synchronized_standby_slots");
      checks.add(
          Check.require(
              "failover",
              !awaited.isEmpty(),
              awaited.isEmpty()
                  ? "Kafka can get commits that a standby lacks"
                  : "waits for " + awaited,
              "Name the standbys' physical slots in synchronized_standby_slots, and set"
                  + " sync_replication_slots and hot_standby_feedback on the standbys."));
    }
  }

  private String setting(String name) throws SQLException {
    return value("current_setting(?)", name);
  }

  private String value(String expression, Object... parameters) throws SQLException {
    return Sql.query(
            connection, "SELECT (" + expression + ")::text", row -> row.getString(1), parameters)
        .getFirst();
  }
}
