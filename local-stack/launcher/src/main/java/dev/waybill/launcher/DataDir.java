package dev.waybill.launcher;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.waybill.servers.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The directory that holds all of a stack's state. One launcher at a time owns it. */
final class DataDir implements AutoCloseable {
  private final Path path;
  private final FileChannel lock;
  private volatile boolean disposable;
  private volatile boolean logsWanted;

  private DataDir(Path path, boolean disposable) throws IOException {
    this.path = path;
    this.disposable = disposable;
    lock = FileChannel.open(path.resolve("waybill.lock"), CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IllegalStateException(
          "A stack is already running in " + path + ". Stop it, or give another --data-dir.");
    }
    Files.deleteIfExists(stackFile());
  }

  static DataDir at(Path dir) throws IOException {
    Path path = dir.toAbsolutePath().normalize();
    if (!Files.exists(path)) {
      PrivateFiles.directory(path);
    }
    if (!Files.isDirectory(path) || !Files.isWritable(path)) {
      throw new IllegalStateException(
          "Expected --data-dir to name a writable directory, but " + path + " is not one.");
    }
    return new DataDir(path, false);
  }

  /** A directory that is deleted on closing, unless something went wrong. */
  static DataDir temporary() throws IOException {
    return new DataDir(Files.createTempDirectory("waybill-demo-"), true);
  }

  Path path() {
    return path;
  }

  Path stackFile() {
    return path.resolve("stack.json");
  }

  String password(String user) throws IOException {
    return PrivateFiles.password(state().resolve(user + ".password"));
  }

  Path portFile(String service) throws IOException {
    return state().resolve(service + ".port");
  }

  /** What an earlier demo in this directory noted under the name. */
  Optional<String> recall(String name) throws IOException {
    Path file = state().resolve(name);
    return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
  }

  void note(String name, Object value) throws IOException {
    PrivateFiles.write(state().resolve(name), value.toString());
  }

  boolean isDisposable() {
    return disposable;
  }

  void keep() {
    disposable = false;
  }

  void keepLogs() {
    logsWanted = true;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Files.deleteIfExists(stackFile());
      if (disposable && logsWanted) {
        deleteAllButLogs();
      } else if (disposable) {
        PrivateFiles.deleteTree(path);
      }
    }
  }

  private void deleteAllButLogs() throws IOException {
    try (var directories = Files.newDirectoryStream(path, Files::isDirectory)) {
      for (Path directory : directories) {
        PrivateFiles.deleteTree(directory);
      }
    }
  }

  private Path state() throws IOException {
    return PrivateFiles.directory(path.resolve("launcher"));
  }
}
