package dev.waybill.servers;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.apache.commons.io.file.PathUtils;

/** Files and directories that only their owner can read. */
public final class PrivateFiles {
  private static final SecureRandom RANDOM = new SecureRandom();

  private PrivateFiles() {}

  public static Path directory(Path dir) throws IOException {
    Files.createDirectories(dir);
    return Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwx------"));
  }

  /** Replaces the file in one step, so that neither a reader nor a crash finds half of it. */
  public static void write(Path file, String content) throws IOException {
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".draft", "");
    Files.move(Files.writeString(draft, content), file, ATOMIC_MOVE);
  }

  /** The password kept in the file, which is generated on first use. */
  public static String password(Path file) throws IOException {
    if (!Files.exists(file)) {
      byte[] bytes = new byte[16];
      RANDOM.nextBytes(bytes);
      write(file, HexFormat.of().formatHex(bytes));
    }
    return Files.readString(file).strip();
  }

  /** Deletes a directory, if it exists, with all that it holds. Links are not followed. */
  public static void deleteTree(Path dir) throws IOException {
    if (Files.exists(dir)) {
      PathUtils.deleteDirectory(dir);
    }
  }
}
