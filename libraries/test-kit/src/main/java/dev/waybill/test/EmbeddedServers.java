package dev.waybill.test;

import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.PostgresServer;
import dev.waybill.servers.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

final class EmbeddedServers {
  private EmbeddedServers() {}

  static Backend start() {
    Path dir = newDirectory();
    KafkaServer kafka = KafkaServer.launch(dir, Map.of());
    PostgresServer postgres = PostgresServer.start(dir, Map.of("fsync", "off"));
    kafka.awaitReady();
    return new Backend(
        postgres.createDatabase("test"),
        postgres.user(),
        postgres.password(),
        kafka.bootstrapServers(),
        () -> {
          kafka.kill();
          postgres.crash();
          PrivateFiles.deleteTree(dir);
        });
  }

  private static Path newDirectory() {
    try {
      return Files.createTempDirectory("waybill-test");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
