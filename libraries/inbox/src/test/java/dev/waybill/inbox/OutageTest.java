package dev.waybill.inbox;

import static dev.waybill.inbox.Stage.eventually;
import static dev.waybill.inbox.Stage.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.waybill.servers.PostgresServer;
import dev.waybill.servers.SharedServers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class OutageTest {
  @RegisterExtension
  final Stage stage = new Stage().set("waybill.inbox.defaults.max-attempts", "1");

  @Test
  void aConsumerWaitsOutItsOwnOutageWhileOthersGoOn(CapturedOutput output) {
    Ledger ledger = stage.run(Ledger.OneByOne.class, Mailer.class);
    Mailer mailer = stage.bean(Mailer.class);

    stage.post(0, 5, 2);

    stage.awaitLedgerOf(5);
    patiently().until(() -> mailer.refusals.get() >= 3);
    assertThat(stage.inbox().status())
        .extracting(Inbox.ConsumerStatus::state, Inbox.ConsumerStatus::held)
        .containsExactly(tuple(Inbox.State.RUNNING, 0L), tuple(Inbox.State.WAITING, 0L));
    mailer.up = true;
    eventually(() -> assertThat(mailer.sent).containsExactly(0, 1, 2, 3, 4));
    assertThat(ledger.calls).hasValue(5);
    assertThat(output).contains("Consumer 'mailer' waits").doesNotContain("net pay");
  }

  @Test
  void aConnectionLostInsideAHandlerUsesNoAttempt(CapturedOutput output) {
    Ledger ledger = stage.run(Ledger.OneByOne.class);
    ledger.afterWriting =
        _ -> {
          if (ledger.calls.get() <= 2) {
            ledger.jdbc.execute("SELECT pg_terminate_backend(pg_backend_pid()), 'net pay'");
          }
        };

    stage.post(0, 3, 1);

    stage.awaitNumbers(0, 1, 2);
    assertThat(output).doesNotContain("failed on");
  }

  @Test
  @Tag("slow")
  void aDatabaseOutageOfAMinuteParksNothing(@TempDir Path dir, CapturedOutput output) {
    try (var postgres = PostgresServer.start(dir.resolve("postgres"))) {
      var own =
          new Stage(postgres.createDatabase("outage"))
              .set("waybill.inbox.defaults.max-attempts", "1");
      try {
        Ledger ledger = own.run(Ledger.OneByOne.class);
        var crashed = new AtomicBoolean();
        ledger.afterWriting =
            event -> {
              if (event.number() == 500 && !crashed.get()) {
                postgres.crash();
                crashed.set(true);
              }
            };
        own.post(0, 1000, 10);
        patiently().untilTrue(crashed);
        own.post(1000, 2000, 10);
        await()
            .during(Duration.ofMinutes(1))
            .atMost(Duration.ofMinutes(2))
            .until(() -> !postgres.process().isAlive());

        postgres.restart();

        own.awaitLedgerOf(2000);
        assertThat(output).contains("waits").doesNotContain("failed on");
      } finally {
        own.stopAll();
      }
    }
  }

  @Test
  @Tag("slow")
  void aBrokerOutageIsReportedAndWaitedOut() {
    stage.run(Ledger.OneByOne.class);
    stage.post(0, 2, 1);
    stage.awaitNumbers(0, 1);

    SharedServers.kafka().freeze();
    try {
      eventually(() -> assertThat(stage.status().state()).isEqualTo(Inbox.State.WAITING));
    } finally {
      SharedServers.kafka().thaw();
    }

    stage.post(2, 4, 1);
    stage.awaitNumbers(0, 1, 2, 3);
    eventually(() -> assertThat(stage.status().state()).isEqualTo(Inbox.State.RUNNING));
  }

  @Test
  void outagesWithProgressBetweenThemDoNotLengthenTheWait() {
    Set<Integer> refused = ConcurrentHashMap.newKeySet();
    stage.set("waybill.inbox.kafka.fetch.max.wait.ms", "10");
    stage.run(Ledger.OneByOne.class).afterWriting =
        event -> {
          if (refused.add(event.number())) {
            throw new OutageException("Busy", null);
          }
        };

    // At the longest delay, these would outlast the wait for them.
    stage.post(0, 25, 1);

    stage.awaitLedgerOf(25);
  }

  static class Mailer {
    final AtomicInteger refusals = new AtomicInteger();
    final List<Integer> sent = new CopyOnWriteArrayList<>();
    volatile boolean up;

    @Handler(consumer = "mailer")
    void on(Posted event) {
      if (!up) {
        refusals.incrementAndGet();
        throw new OutageException("Cannot mail the net pay", null);
      }
      sent.add(event.number());
    }
  }
}
