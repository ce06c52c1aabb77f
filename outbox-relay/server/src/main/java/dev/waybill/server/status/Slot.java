package dev.waybill.server.status;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The relay's replication slot.
 *
 * @param walStatus as PostgreSQL has it: reserved, extended, unreserved or lost
 * @param lagBytes WAL that the relay has not confirmed
 * @param retainedBytes WAL that the slot keeps on disk
 * @param bytesUntilLimit null if {@code max_slot_wal_keep_size} is unlimited
 * @param secondsUntilLimit how long that lasts with no relay reading, at the usual rate of writing
 */
public record Slot(
    String name,
    boolean active,
    @Nullable String walStatus,
    long lagBytes,
    long retainedBytes,
    @Nullable Long bytesUntilLimit,
    @Nullable Long secondsUntilLimit) {

  private static final String SQL =
      """
      SELECT active, wal_status, safe_wal_size,
        greatest(pg_current_wal_lsn() - confirmed_flush_lsn, 0)::bigint AS lag,
        greatest(pg_current_wal_lsn() - restart_lsn, 0)::bigint AS retained,
        (SELECT wal_bytes / greatest(extract(epoch FROM now() - stats_reset), 1) FROM pg_stat_wal) AS usual_rate,
        (SELECT extract(epoch FROM now() - checkpoint_at) FROM waybill.relay) AS lag_seconds
      FROM pg_replication_slots WHERE slot_name = ? AND database = current_database()
      """;

  /** Null if there is no such slot. */
  public static @Nullable Slot read(Connection connection, String name) throws SQLException {
    List<Slot> found = Sql.query(connection, SQL, row -> read(name, row), name);
    return found.isEmpty() ? null : found.getFirst();
  }

  public boolean isLost() {
    return "lost".equals(walStatus);
  }

  private static Slot read(String name, ResultSet row) throws SQLException {
    Long room = row.getObject("safe_wal_size", Long.class);
    long lag = row.getLong("lag");
    double lagSeconds = row.getDouble("lag_seconds");
    // While the relay is behind, its backlog tells the present rate, which may be the higher.
    double rate = Math.max(row.getDouble("usual_rate"), lagSeconds > 10 ? lag / lagSeconds : 0);
    return new Slot(
        name,
        row.getBoolean("active"),
        row.getString("wal_status"),
        lag,
        row.getLong("retained"),
        room,
        room == null || rate <= 0 ? null : Long.valueOf((long) (Math.max(0, room) / rate)));
  }
}
