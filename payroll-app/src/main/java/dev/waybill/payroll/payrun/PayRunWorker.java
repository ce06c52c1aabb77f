package dev.waybill.payroll.payrun;

import dev.waybill.events.EventContext;
import dev.waybill.payroll.payrun.domain.PayRun;
import dev.waybill.payroll.payrun.domain.RunState;
import dev.waybill.payroll.payslip.PayslipTable;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Calculates and issues in the background, a transaction per chunk. All its state is in the run's
 * row, so any instance carries on where any other stopped.
 */
@Component
class PayRunWorker implements SmartLifecycle {
  /** Published by a command that leaves work to do on a run. */
  record WorkWaiting(PayRun run) {}

  private static final Logger LOG = LoggerFactory.getLogger(PayRunWorker.class);

  private final TransactionTemplate transaction;
  private final PayRunRepository runs;
  private final ChunkCalculation calculation;
  private final PayslipTable payslips;
  private final Tracer tracer;
  private final int chunkSize;
  private volatile @Nullable ScheduledExecutorService thread;

  PayRunWorker(
      TransactionTemplate transaction,
      PayRunRepository runs,
      ChunkCalculation calculation,
      PayslipTable payslips,
      Tracer tracer,
      @Value("${payroll.chunk-size:5000}") int chunkSize) {
    if (chunkSize < 1) {
      throw new IllegalArgumentException("payroll.chunk-size must be at least 1");
    }
    this.transaction = transaction;
    this.runs = runs;
    this.calculation = calculation;
    this.payslips = payslips;
    this.tracer = tracer;
    this.chunkSize = chunkSize;
  }

  @Override
  public void start() {
    ScheduledExecutorService started =
        Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "pay-run"));
    thread = started;
    var _ = started.scheduleWithFixedDelay(this::work, 0, 2, TimeUnit.SECONDS);
  }

  @Override
  public void stop() {
    ScheduledExecutorService running = thread;
    thread = null;
    if (running != null) {
      running.shutdown();
    }
  }

  @Override
  public boolean isRunning() {
    return thread != null;
  }

  /** Only a sampled trace is worth a header on every payslip's event. */
  @EventListener
  void takeOverTrace(WorkWaiting work) {
    Span span = tracer.currentSpan();

    work.run()
        .continueTrace(
            span != null && Boolean.TRUE.equals(span.context().sampled())
                ? "00-" + span.context().traceId() + "-" + span.context().spanId() + "-01"
                : null);
  }

  @TransactionalEventListener(WorkWaiting.class)
  void wake() {
    ScheduledExecutorService running = thread;
    if (running != null) {
      running.execute(this::work);
    }
  }

  private void work() {
    try {
      boolean more = true;
      while (more && isRunning()) {
        more = withClaimedRun(this::nextChunk);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      // Either would otherwise end the schedule, and leave the run stuck without a word.
      report(e);
    }
  }

  private void nextChunk(PayRun run) {
    payslips.walkIndexesInOrder();
    try (var _ = new EventContext(null, null, run.traceHeaders()).open()) {
      if (run.state() == RunState.CALCULATING) {
        calculation.calculateNext(run, chunkSize);
      } else {
        run.issued(payslips.nextToIssue(run.month(), run.lastEmployeeId(), chunkSize));
      }
    }
  }

  private void report(Throwable failure) {
    LOG.warn("Background work on the pay run failed, and will be tried again", failure);
    try {
      withClaimedRun(
          run -> run.failed(NestedExceptionUtils.getMostSpecificCause(failure).toString()));
    } catch (RuntimeException e) {
      LOG.warn("The failure could not be noted on the run: {}", e.getClass().getSimpleName());
    }
  }

  private boolean withClaimedRun(Consumer<PayRun> action) {
    return Boolean.TRUE.equals(
        transaction.execute(_ -> {
          Optional<PayRun> run = runs.claimWork();
          run.ifPresent(action);
          return run.isPresent();
        }));
  }
}
