package dev.waybill.systemtests.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.SharedServers;
import dev.waybill.systemtests.pooling.PgBouncer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorBehindPoolerIT {
  @Test
  void noticesThePooler(@TempDir Path dir) throws IOException {
    assumeTrue(Files.isExecutable(PgBouncer.PROGRAM), "PgBouncer is not installed");
    SharedServers.postgres().createDatabase("behind_pooler");
    try (PgBouncer pooler = new PgBouncer(SharedServers.postgres(), dir)) {
      JavaProcess doctor =
          JavaProcess.jar(
                  Path.of(
                      System.getProperty("waybill.checkout"),
                      "outbox-relay/server/target/waybill-relay-server.jar"))
              .quickStart()
              .args(
                  "doctor",
                  "--database-url",
                  pooler.jdbcUrl("behind_pooler"),
                  "--kafka",
                  SharedServers.kafka().bootstrapServers())
              .start(dir.resolve("doctor.out"));

      assertThat(doctor.awaitExit(Duration.ofMinutes(1))).isOne();
      assertThat(doctor.output()).containsPattern("finding +connection +through a pooler");
    }
  }
}
