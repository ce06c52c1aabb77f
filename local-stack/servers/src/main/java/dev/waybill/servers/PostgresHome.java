package dev.waybill.servers;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.waybill.servers.ChildProcess.Signals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** One server's files, and the running of PostgreSQL's programs on them as a user they accept. */
final class PostgresHome {
  static final String USER = "postgres";
  private static final Signals FAST_AND_IMMEDIATE = new Signals("INT", "QUIT");
  private static final boolean ROOT = PostgresBinaries.UID == 0;
  private static final Duration PREDECESSOR_TIMEOUT = Duration.ofSeconds(15);

  /**
   * PostgreSQL refuses root, and "nobody" cannot reach a directory below, say, /root. So root opens
   * the directory, and the server reaches it through that descriptor.
   */
  private static final String AS_NOBODY =
      """
      exec 9<"$0" && cd / && exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"
      """;

  private static final String AS_NOBODY_ON_MAC = "exec chroot -u nobody -g nobody / \"$@\"";

  private final Path home;
  private final Path log;

  PostgresHome(Path dir) throws IOException {
    home = PrivateFiles.directory(dir.toAbsolutePath().resolve("postgres"));
    log = dir.resolve("postgres.log");
  }

  Path data() {
    return home.resolve("data");
  }

  Path portFile() {
    return home.resolve("port");
  }

  Path passwordFile() {
    return home.resolve("password");
  }

  /** Builds the cluster aside and then renames it, so an interrupted run leaves no half of one. */
  void initializeOnce() throws IOException {
    if (Files.exists(data())) {
      return;
    }
    Path draft = home.resolve("draft-" + System.currentTimeMillis());
    try (ChildProcess initdb =
        run(
            Signals.USUAL,
            "initdb",
            "--pgdata=" + asSeenByServer(draft),
            "--username=" + USER,
            "--pwfile=" + asSeenByServer(passwordFile()),
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
            "--no-instructions")) {
      if (initdb.awaitExit(ChildProcess.START_TIMEOUT) != 0) {
        throw initdb.failure("Could not create a PostgreSQL cluster in " + home);
      }
    }
    Files.move(draft, data());
  }

  /** A server whose parent was killed may still be on its way out. */
  void awaitPredecessor() throws IOException, InterruptedException {
    List<String> lock = lockFile();
    if (lock.isEmpty()) {
      return;
    }
    long pid = Math.abs(Long.parseLong(lock.getFirst().strip()));
    long start = System.nanoTime();
    while (isPostgres(pid)) {
      if (System.nanoTime() - start > PREDECESSOR_TIMEOUT.toNanos()) {
        throw new IllegalStateException(data() + " is in use by PostgreSQL process " + pid);
      }
      TimeUnit.MILLISECONDS.sleep(50);
    }
    // PostgreSQL would take a zombie, or a stranger with that process id, for a running server.
    Files.deleteIfExists(data().resolve("postmaster.pid"));
  }

  ChildProcess startServer(Map<String, String> settings) throws IOException {
    PrivateFiles.write(
        data().resolve("postgresql.conf"),
        settings.entrySet().stream()
            .map(it -> "%s = '%s'\n".formatted(it.getKey(), it.getValue().replace("'", "''")))
            .collect(Collectors.joining()));
    return run(FAST_AND_IMMEDIATE, "postgres", "-D", asSeenByServer(data()));
  }

  /** Reads the status line of the lock file, as pg_ctl does. */
  boolean isReady() {
    List<String> lock = Unchecked.get(this::lockFile);
    return lock.size() >= 8 && lock.get(7).strip().matches("ready|standby");
  }

  private List<String> lockFile() throws IOException {
    try {
      return Files.readAllLines(data().resolve("postmaster.pid"));
    } catch (NoSuchFileException stopped) {
      return List.of();
    }
  }

  private static boolean isPostgres(long pid) {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().command())
        .filter(command -> command.endsWith("/postgres"))
        .isPresent();
  }

  private String asSeenByServer(Path file) {
    return ROOT && !PostgresBinaries.MAC
        ? "/proc/self/fd/9/" + home.relativize(file)
        : file.toString();
  }

  private ChildProcess run(Signals signals, String program, String... arguments)
      throws IOException {
    var command = new ArrayList<String>();
    if (ROOT) {
      giveToNobody();
      String script = PostgresBinaries.MAC ? AS_NOBODY_ON_MAC : AS_NOBODY;
      command.addAll(List.of("/bin/sh", "-c", script, home.toString()));
    }
    command.add(PostgresBinaries.bin().resolve(program).toString());
    command.addAll(List.of(arguments));
    return new ChildProcess(command, Map.of("LC_ALL", "C"), signals, log);
  }

  private void giveToNobody() throws IOException {
    var nobody =
        home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
    try (var paths = Files.walk(home)) {
      for (Path path : paths.toList()) {
        Files.setAttribute(path, "posix:owner", nobody, NOFOLLOW_LINKS);
      }
    }
  }
}
