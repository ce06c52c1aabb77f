package dev.waybill.servers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One PostgreSQL and one Kafka for all the tests of a JVM: started on first use, gone on exit. */
public final class SharedServers {
  private static final Path DIR = Unchecked.get(() -> Files.createTempDirectory("waybill-servers"));
  private static final AtomicInteger databases = new AtomicInteger();
  private static volatile @Nullable PostgresServer postgres;
  private static volatile @Nullable KafkaServer kafka;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(SharedServers::discard, "shared-servers"));
  }

  private SharedServers() {}

  /** The JDBC URL, with user and password, of a new and empty database. */
  public static String newDatabaseUrl() {
    return postgres().createDatabase("test_" + databases.incrementAndGet());
  }

  public static synchronized PostgresServer postgres() {
    if (postgres == null) {
      postgres = PostgresServer.start(DIR, Map.of("fsync", "off"));
    }
    return postgres;
  }

  public static synchronized KafkaServer kafka() {
    if (kafka == null) {
      kafka = KafkaServer.start(DIR);
    }
    return kafka;
  }

  private static void discard() {
    if (kafka != null) {
      kafka.kill();
    }
    if (postgres != null) {
      postgres.crash();
    }
    Unchecked.run(() -> PrivateFiles.deleteTree(DIR));
  }
}
