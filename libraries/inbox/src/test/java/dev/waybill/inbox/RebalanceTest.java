package dev.waybill.inbox;

import static dev.waybill.inbox.Stage.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

class RebalanceTest {
  @RegisterExtension final Stage stage = new Stage();

  @Test
  void instancesThatComeAndGoUnderLoadKeepEachKeyWholeAndInOrder() {
    stage.topic("Posted", 6);
    stage
        .set("waybill.inbox.defaults.batch-size", "200")
        .set("waybill.inbox.defaults.max-attempts", "100")
        .set("waybill.inbox.defaults.backoff.multiplier", "1");
    Set<Integer> failed = ConcurrentHashMap.newKeySet();
    var sent = new AtomicInteger();
    var first = stage.start(Ledger.InLists.class);
    Ledger leaving = flaky(first.getBean(Ledger.class), failed);
    loadUntil(sent, () -> leaving.calls.get() > 5);

    stage.set("waybill.inbox.defaults.concurrency", "2");
    Ledger joining = flaky(stage.run(Ledger.InLists.class), failed);
    loadUntil(sent, () -> joining.calls.get() > 60);
    first.close();
    int before = joining.calls.get();
    loadUntil(sent, () -> joining.calls.get() > before + 60);

    stage.awaitLedgerOf(sent.get());
    assertThat(failed).isNotEmpty();
    assertThat(stage.status().held()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStalledInstanceLosesItsPartitionsAndChangesNothingWhenItWakes(boolean insideACopy) {
    stage
        .set("waybill.inbox.defaults.stall-timeout", "1s")
        .set("waybill.inbox.kafka.max.poll.interval.ms", "1000");
    var first = stage.start(Ledger.InLists.class);
    Ledger stalled = first.getBean(Ledger.class);
    var awake = new CompletableFuture<Boolean>();
    stalled.afterWriting =
        _ ->
            stalled.jdbc.execute(
                (Connection c) -> insideACopy ? copyUntil(awake, c) : awake.join());
    try {
      stage.post(0, 3, 1);
      patiently().until(() -> stalled.calls.get() > 0);

      stage.run(Ledger.InLists.class);

      stage.awaitNumbers(0, 1, 2);
    } finally {
      awake.complete(true);
    }
    first.close();
    stage.post(3, 4, 1);
    stage.awaitNumbers(0, 1, 2, 3);
    assertThat(stage.status().held()).isZero();
  }

  private static long copyUntil(CompletableFuture<?> awake, Connection connection)
      throws SQLException {
    Sql.execute(connection, "CREATE TEMPORARY TABLE copied (line text) ON COMMIT DROP");
    CopyIn copy =
        connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY copied FROM STDIN");
    awake.join();
    return copy.endCopy();
  }

  /** Fails some events until they have been held, so that retries cross the rebalances. */
  private static Ledger flaky(Ledger ledger, Set<Integer> failed) {
    Map<Integer, Integer> failures = new ConcurrentHashMap<>();
    ledger.afterWriting =
        event -> {
          if (event.number() % 401 == 0 && failures.merge(event.number(), 1, Integer::sum) < 11) {
            failed.add(event.number());
            throw new IllegalStateException();
          }
        };
    return ledger;
  }

  private void loadUntil(AtomicInteger sent, BooleanSupplier done) {
    patiently()
        .until(() -> {
          stage.post(sent.get(), sent.addAndGet(100), 50);
          return done.getAsBoolean();
        });
  }
}
