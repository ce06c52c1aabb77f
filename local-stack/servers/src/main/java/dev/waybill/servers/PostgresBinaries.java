package dev.waybill.servers;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.security.auth.module.UnixSystem;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** Finds PostgreSQL's programs, unpacking them from the class path the first time. */
final class PostgresBinaries {
  static final long UID = new UnixSystem().getUid();
  static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

  private PostgresBinaries() {}

  static synchronized Path bin() throws IOException {
    String chosen = System.getProperty("waybill.postgres.bin", "");
    if (!chosen.isEmpty()) {
      return Path.of(chosen).toAbsolutePath();
    }
    URL archive = archive();
    Path cache = cache();
    Path home = cache.resolve("postgres-" + archive.openConnection().getContentLengthLong());
    try (var lock = FileChannel.open(cache.resolve("lock"), CREATE, WRITE)) {
      lock.lock();
      Path complete = home.resolve("complete");
      if (!Files.exists(complete)) {
        PrivateFiles.deleteTree(home);
        unpack(archive, home);
        Files.createFile(complete);
      }
    }
    return home.resolve("bin");
  }

  private static URL archive() {
    String arch = System.getProperty("os.arch");
    String name =
        "/postgres-%s-%s.txz"
            .formatted(MAC ? "darwin" : "linux", arch.equals("aarch64") ? "arm_64" : "x86_64");
    URL archive = PostgresBinaries.class.getResource(name);
    if (archive == null) {
      throw new IllegalStateException(
          name
              + " is not on the class path. Set waybill.postgres.bin to PostgreSQL's bin"
              + " directory.");
    }
    return archive;
  }

  /** Not under the home directory: root's is closed to the user that PostgreSQL then runs as. */
  private static Path cache() throws IOException {
    Path cache =
        Path.of(UID == 0 ? "/tmp" : System.getProperty("java.io.tmpdir"), "waybill-cache-" + UID);
    Files.createDirectories(cache);
    if (((Number) Files.getAttribute(cache, "unix:uid", NOFOLLOW_LINKS)).longValue() != UID) {
      throw new IllegalStateException(
          cache + " belongs to another user, so its programs cannot be trusted. Remove it.");
    }
    return openToAll(cache);
  }

  private static void unpack(URL archive, Path home) throws IOException {
    var compressed = new BufferedInputStream(archive.openStream());
    try (var tar = new TarArchiveInputStream(new XZCompressorInputStream(compressed))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path target = entry.resolveIn(home);
        Files.createDirectories(target.getParent());
        if (entry.isSymbolicLink()) {
          Files.createSymbolicLink(target, Path.of(entry.getLinkName()));
        } else if (entry.isLink()) {
          Files.createLink(target, home.resolve(entry.getLinkName()));
        } else if (!entry.isDirectory()) {
          Files.copy(tar, target);
        }
      }
    }
    try (var paths = Files.walk(home)) {
      for (Path path : paths.filter(path -> !Files.isSymbolicLink(path)).toList()) {
        openToAll(path);
      }
    }
  }

  private static Path openToAll(Path path) throws IOException {
    return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
  }
}
