package dev.waybill.payroll.payrun;

import dev.waybill.payroll.audit.AuditTrail;
import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.input.InputClock;
import dev.waybill.payroll.payrun.domain.PayRun;
import dev.waybill.payroll.payslip.PayslipTable;
import dev.waybill.payroll.payslip.RunReview;
import dev.waybill.payroll.rates.TaxYears;
import dev.waybill.payroll.web.Roles;
import dev.waybill.payroll.workforce.TermsTable;
import java.time.YearMonth;
import java.util.Optional;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What people do to a run. Each command locks it, and is on the audit trail if it changed it. */
@Service
@Transactional
public class PayRunCommands {
  private final PayRunRepository runs;
  private final PayRuns statuses;
  private final InputClock clock;
  private final TaxYears taxYears;
  private final TermsTable terms;
  private final PayslipTable payslips;
  private final RunReview review;
  private final AuditTrail audit;
  private final ApplicationEventPublisher worker;

  PayRunCommands(
      PayRunRepository runs,
      PayRuns statuses,
      InputClock clock,
      TaxYears taxYears,
      TermsTable terms,
      PayslipTable payslips,
      RunReview review,
      AuditTrail audit,
      ApplicationEventPublisher worker) {
    this.runs = runs;
    this.statuses = statuses;
    this.clock = clock;
    this.taxYears = taxYears;
    this.terms = terms;
    this.payslips = payslips;
    this.review = review;
    this.audit = audit;
    this.worker = worker;
  }

  @PreAuthorize(Roles.IS_PREPARER)
  public void calculate(YearMonth month, String user) {
    taxYears.of(month);
    // Holding the clock also keeps two requests from opening a run each.
    long tick = clock.hold();
    Optional<PayRun> existing = runs.lock(month);
    runs.newestFirst().stream()
        .findFirst()
        .filter(_ -> runs.find(month).isEmpty())
        .ifPresent(latest -> latest.mustPrecede(month));
    int employees = terms.countEmployees();
    if (employees == 0) {
      throw new Refusal("There are no employees. Import a roster first.");
    }
    PayRun run = existing.orElseGet(() -> runs.open(month));
    if (run.startCalculating(user, tick, taxYears.fingerprint(month).orElseThrow(), employees)) {
      review.delete(month);
      audit.add(user, month, "Calculated revision " + run.revision());
      worker.publishEvent(new PayRunWorker.WorkWaiting(run));
    }
  }

  @PreAuthorize(Roles.IS_PREPARER)
  public void discard(YearMonth month, String user) {
    lock(month).discard();
    payslips.delete(month);
    review.delete(month);
    audit.add(user, month, "Discarded the run");
  }

  @PreAuthorize(Roles.IS_APPROVER)
  public void freeze(YearMonth month, int revision, String user) {
    clock.hold();
    PayRun run = lock(month);
    if (run.freeze(user, revision, statuses.isStale(run))) {
      audit.add(user, month, "Approved and froze revision " + revision);
    }
  }

  @PreAuthorize(Roles.IS_APPROVER)
  public void unfreeze(YearMonth month, String reason, String user) {
    Checks checks = new Checks();
    String checked = checks.passed(checks.text("reason", reason, 500));
    if (lock(month).unfreeze(user, checked)) {
      audit.add(user, month, "Unfroze the run: " + checked);
    }
  }

  public void issue(YearMonth month, String user) {
    PayRun run = lock(month);
    if (run.startIssuing()) {
      audit.add(user, month, "Issued the payslips");
      worker.publishEvent(new PayRunWorker.WorkWaiting(run));
    }
  }

  public void close(YearMonth month, String user) {
    PayRun run = lock(month);
    PayslipTable.Sum stored = payslips.sum(month);
    if (run.close(stored.payslips(), stored.totals())) {
      audit.add(user, month, "Closed the month");
    }
  }

  private PayRun lock(YearMonth month) {
    return runs.lock(month).orElseThrow(() -> PayRuns.noRun(month));
  }
}
