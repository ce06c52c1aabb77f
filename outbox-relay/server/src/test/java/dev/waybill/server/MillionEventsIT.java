package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.servers.JavaProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MillionEventsIT {
  @Test
  void verifyFindsOneEventInAMillionOnASmallHeap(@TempDir Path dir) throws Exception {
    try (Pipeline pipeline = new Pipeline()) {
      pipeline.startRelay().startBilling();
      UUID lost = null;
      for (int i = 0; i < 20; i++) {
        lost = pipeline.payMany("april", 50_000).getFirst();
      }
      await()
          .atMost(Duration.ofMinutes(5))
          .pollInterval(Duration.ofSeconds(2))
          .until(() ->
              pipeline.value("SELECT count(*) FROM waybill.processed_event").equals("1000000"));
      pipeline.sql("DELETE FROM waybill.processed_event WHERE event_id = '" + lost + "'");

      long start = System.nanoTime();
      JavaProcess verify =
          JavaProcess.jar(RelayProgram.JAR)
              .jvm("-Xmx256m")
              .args(pipeline.arguments("verify", "--json").toArray(String[]::new))
              .start(dir.resolve("out"));
      Answer answer = new Answer(verify.awaitExit(Duration.ofMinutes(5)), verify.output(), "");
      System.out.printf("verify took %.1f s%n", (System.nanoTime() - start) / 1e9);

      assertThat(answer.json().at("/events").asInt()).isEqualTo(1_000_000);
      assertThat(answer.findings()).containsExactly("MISSING billing " + lost);
    }
  }
}
