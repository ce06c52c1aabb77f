package dev.waybill.payroll.payrun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.events.PaySlipCalculated;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollClosed;
import dev.waybill.payroll.events.PayrollFrozen;
import dev.waybill.payroll.payrun.domain.RunState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TwoInstancesTest {
  private static final String APRIL = "2026-04";
  private static final int EMPLOYEES = 3000;
  private static Payroll other;
  private final Payroll payroll = Payroll.empty();

  @BeforeAll
  static void startAnother() {
    other = new Payroll(Payroll.SMALL_CHUNKS, "waybill.inbox.consumers.payroll.enabled=false");
  }

  @AfterAll
  static void stopIt() {
    other.close();
  }

  @Test
  void clicksOnBothPayEveryoneOnce() {
    payroll.importRoster(Payroll.roster(EMPLOYEES));

    onBothTwice("preparer", "calculate");
    int revision = payroll.awaitState(APRIL, RunState.CALCULATED).revision();
    onBothTwice("approver", "freeze?revision=" + revision);
    onBothTwice("preparer", "issue");
    payroll.awaitState(APRIL, RunState.ISSUED);
    onBothTwice("preparer", "close");

    assertThat(payroll.published(PaySlipCalculated.class))
        .hasSize(revision * EMPLOYEES)
        .doesNotHaveDuplicates();
    assertThat(payroll.published(PayrollFrozen.class)).hasSize(1);
    assertThat(payroll.published(PaySlipIssued.class)).hasSize(EMPLOYEES).doesNotHaveDuplicates();
    assertThat(payroll.published(PayrollClosed.class)).hasSize(1);
  }

  @Test
  void issuingThatFailsPartWayIsFinishedByTheOther() {
    payroll.importRoster(Payroll.roster(EMPLOYEES));
    payroll.calculate(APRIL);
    payroll.freeze(APRIL).json();
    // Cuts the connection at the commit of the third chunk, after its events have been written.
    payroll.sql(
        """
        create function payroll.cut() returns trigger language plpgsql
          as 'begin perform pg_terminate_backend(pg_backend_pid()); return null; end';
        create constraint trigger cut after update on payroll.pay_run deferrable initially deferred
          for each row when (new.done > 1000) execute function payroll.cut()
        """);
    PayRunWorker worker = payroll.bean(PayRunWorker.class);
    try {
      payroll.post("preparer", "/api/runs/" + APRIL + "/issue").json();
      await().until(() -> payroll.run(APRIL).failure() != null);
      assertThat(payroll.published(PaySlipIssued.class)).hasSize(1000);
    } finally {
      worker.stop();
      payroll.sql("drop function payroll.cut cascade");
    }
    try {
      other.issueAndClose(APRIL);
    } finally {
      worker.start();
    }

    assertThat(payroll.published(PaySlipIssued.class)).hasSize(EMPLOYEES).doesNotHaveDuplicates();
  }

  private void onBothTwice(String user, String step) {
    List<CompletableFuture<Payroll.Reply>> clicks =
        Stream.of(payroll, other, payroll, other)
            .map(instance ->
                CompletableFuture.supplyAsync(
                    () -> instance.post(user, "/api/runs/" + APRIL + "/" + step),
                    Thread::startVirtualThread))
            .toList();
    clicks.forEach(click -> click.join().json());
  }
}
