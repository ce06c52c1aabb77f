package dev.waybill.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/** Copies a data directory. The bundled binaries have no pg_basebackup. */
final class PostgresBackup {
  private PostgresBackup() {}

  static void ofStopped(Path data, Path target) throws IOException {
    copy(data, target, Set.of());
  }

  /** Leaves replication slots behind, as pg_basebackup does. */
  static void ofRunning(Connection connection, Path data, Path target)
      throws IOException, SQLException {
    try (var sql = connection.createStatement()) {
      sql.execute("SELECT pg_create_physical_replication_slot('backup', true, true)");
      sql.execute("SELECT pg_backup_start('copy', true)");
      copy(data, target, Set.of("pg_wal", "pg_replslot"));
      try (var stopped = sql.executeQuery("SELECT labelfile FROM pg_backup_stop(false)")) {
        stopped.next();
        Files.writeString(target.resolve("backup_label"), stopped.getString(1));
      }
      copy(data.resolve("pg_wal"), target.resolve("pg_wal"), Set.of());
      sql.execute("SELECT pg_drop_replication_slot('backup')");
    }
  }

  private static void copy(Path from, Path to, Set<String> leftEmpty) throws IOException {
    PrivateFiles.directory(to);
    if (leftEmpty.contains(from.getFileName().toString())) {
      return;
    }
    try (var entries = Files.newDirectoryStream(from)) {
      for (Path entry : entries) {
        Path target = to.resolve(entry.getFileName());
        try {
          if (Files.isDirectory(entry)) {
            copy(entry, target, leftEmpty);
          } else if (!entry.endsWith("postmaster.pid")) {
            Files.copy(entry, target, StandardCopyOption.REPLACE_EXISTING);
          }
        } catch (NoSuchFileException removedMeanwhile) {
          // Recovery replays the removal.
        }
      }
    }
  }
}
