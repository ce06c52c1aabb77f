package dev.waybill.systemtests.pooling;

import static org.awaitility.Awaitility.await;

import dev.waybill.servers.Ports;
import dev.waybill.servers.PostgresServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A transaction pooler that gives each transaction the next session in turn, and resets none. */
public final class PgBouncer implements AutoCloseable {
  public static final Path PROGRAM =
      Path.of(System.getProperty("waybill.pgbouncer", "/usr/sbin/pgbouncer"));
  static final int SESSIONS = 3;

  private final int port = Ports.free();
  private final PostgresServer postgres;
  private final Process process;

  public PgBouncer(PostgresServer postgres, Path dir) throws IOException {
    this.postgres = postgres;
    Path users =
        Files.writeString(
            dir.resolve("users"),
            "\"%s\" \"%s\"\n".formatted(postgres.user(), postgres.password()));
    Path settings =
        Files.writeString(
            dir.resolve("pgbouncer.ini"),
            """
            [databases]
            * = host=127.0.0.1 port=%d
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = scram-sha-256
            auth_file = %s
            pool_mode = transaction
            default_pool_size = %d
            server_round_robin = 1
            ignore_startup_parameters = extra_float_digits
            """
                .formatted(postgres.port(), port, users, SESSIONS));
    var command = new ArrayList<>(List.of(PROGRAM.toString(), settings.toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--user=nobody");
    }
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("log").toFile())
            .start();
    await()
        .ignoreExceptions()
        .failFast(() -> !process.isAlive())
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
  }

  /** Without server-side prepared statements, which PgBouncer supports only from 1.21. */
  public String jdbcUrl(String database) {
    return postgres.jdbcUrl(database).replace(":" + postgres.port() + "/", ":" + port + "/")
        + "&prepareThreshold=0";
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
