package dev.waybill.payroll.payrun.domain;

import dev.waybill.events.HeaderNames;
import dev.waybill.outbox.Aggregate;
import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollCalculated;
import dev.waybill.payroll.events.PayrollClosed;
import dev.waybill.payroll.events.PayrollFrozen;
import dev.waybill.payroll.events.PayrollUnfrozen;
import dev.waybill.payroll.payslip.domain.Payslip;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One month's payroll. The long steps go through the employees in id order, and each chunk commits
 * its payslips, its events and the position together. So a crash loses nothing and repeats nothing.
 *
 * <p>A command returns false when the run is already where it asks for, as after a double click.
 */
@Entity
@Table(name = "pay_run", schema = "payroll")
public class PayRun extends Aggregate {
  @Id private LocalDate month = Checks.EARLIEST_DATE;

  @Enumerated(EnumType.STRING)
  private RunState state = RunState.DISCARDED;

  private int revision;
  private int approvalStep;
  private long inputTick;
  private @Nullable UUID rates;
  private String calculatedBy = "";
  private String lastEmployeeId = "";
  private int done;
  private int total;
  private @Nullable String failure;
  private @Nullable String traceparent;
  private int payslips;
  private int problems;
  @Embedded private Amounts totals = Amounts.ZERO;

  protected PayRun() {}

  public PayRun(YearMonth month) {
    this.month = month.atDay(1);
  }

  /** Asked of the latest run before another is opened. */
  public void mustPrecede(YearMonth next) {
    if (state != RunState.CLOSED || !next.equals(month().plusMonths(1))) {
      throw new Refusal(
          "%s cannot be calculated. The next month is %s, once %s has closed."
              .formatted(next, month().plusMonths(1), month()));
    }
  }

  public boolean startCalculating(String user, long tick, UUID ratesNow, int employees) {
    if (state == RunState.CALCULATING) {
      return false;
    }
    if (state.reached(RunState.FROZEN)) {
      throw refusal(
          "calculated again",
          state == RunState.FROZEN
              ? "Unfreeze it first."
              : "Changes are paid as corrections in the next month.");
    }
    newRevision();
    calculatedBy = user;
    inputTick = tick;
    rates = ratesNow;
    begin(RunState.CALCULATING, employees);
    return true;
  }

  /** After a restart, or on another instance, a chunk may have other rates than the rest. */
  public void calculatesWith(UUID chunkRates) {
    if (!restsOn(chunkRates)) {
      rates = null;
    }
  }

  public boolean restsOn(UUID ratesNow) {
    return ratesNow.equals(rates);
  }

  public void calculated(String lastId, int employees, List<Payslip> chunk, int chunkProblems) {
    for (Payslip payslip : chunk) {
      totals = totals.plus(payslip.amounts());
      raise(payslip.calculatedIn(revision));
    }
    payslips += chunk.size();
    problems += chunkProblems;
    advance(lastId, employees);
  }

  public void finishCalculating() {
    state = RunState.CALCULATED;
    failure = null;
    raise(new PayrollCalculated(month(), revision, payslips, totals));
  }

  /** Consumers see an empty revision, which withdraws the provisional cost. */
  public void discard() {
    expect(RunState.CALCULATED, "discarded");
    newRevision();
    finishCalculating();
    state = RunState.DISCARDED;
  }

  public boolean freeze(String user, int approvedRevision, boolean stale) {
    if (approvedRevision != revision) {
      throw new Refusal(
          "%s is at revision %d, not %d. Review that revision before you approve it."
              .formatted(month(), revision, approvedRevision));
    }
    if (state.reached(RunState.FROZEN)) {
      return false;
    }
    expect(RunState.CALCULATED, "frozen");
    if (user.equals(calculatedBy)) {
      throw new Refusal("You calculated this revision, so a second person must approve it.");
    }
    if (stale) {
      throw new Refusal(
          "Inputs or rates for %s have changed since it was calculated. Calculate it again."
              .formatted(month()));
    }
    if (problems > 0) {
      throw new Refusal(
          "Not every employee could be calculated. Correct the "
              + problems
              + " listed, and calculate again.");
    }
    state = RunState.FROZEN;
    raise(new PayrollFrozen(month(), revision, ++approvalStep, user));
    return true;
  }

  public boolean unfreeze(String user, String reason) {
    if (state == RunState.CALCULATED && approvalStep > 0) {
      return false;
    }
    expect(RunState.FROZEN, "unfrozen");
    state = RunState.CALCULATED;
    raise(new PayrollUnfrozen(month(), revision, ++approvalStep, user, reason));
    return true;
  }

  public boolean startIssuing() {
    if (state.reached(RunState.ISSUING)) {
      return false;
    }
    expect(RunState.FROZEN, "issued");
    begin(RunState.ISSUING, payslips);
    return true;
  }

  /** An empty chunk ends the step. */
  public void issued(List<PaySlipIssued> chunk) {
    if (chunk.isEmpty()) {
      state = RunState.ISSUED;
      failure = null;
      return;
    }
    chunk.forEach(this::raise);
    advance(chunk.getLast().employeeId(), chunk.size());
  }

  public boolean close(int storedPayslips, Amounts storedTotals) {
    if (state == RunState.CLOSED) {
      return false;
    }
    expect(RunState.ISSUED, "closed");
    if (done != payslips || storedPayslips != payslips || !storedTotals.equals(totals)) {
      throw new Refusal(
          "The issued payslips of %s do not add up to what was frozen (%d frozen, %d issued, %d stored). The database has been changed from outside."
              .formatted(month(), payslips, done, storedPayslips));
    }
    state = RunState.CLOSED;
    raise(new PayrollClosed(month(), payslips, totals));
    return true;
  }

  public void failed(String cause) {
    if (state.working()) {
      failure = cause;
    }
  }

  /** Keeps the trace of the request that began a step, for whichever instance carries it out. */
  public void continueTrace(@Nullable String requestTraceparent) {
    traceparent = requestTraceparent;
  }

  public Map<String, String> traceHeaders() {
    return traceparent == null ? Map.of() : Map.of(HeaderNames.TRACEPARENT, traceparent);
  }

  @Override
  protected String correlationId() {
    return "pay-run-" + month();
  }

  public RunStatus status(boolean stale) {
    return new RunStatus(
        month(),
        state,
        revision,
        calculatedBy,
        done,
        total,
        payslips,
        problems,
        stale,
        failure,
        totals);
  }

  public YearMonth month() {
    return YearMonth.from(month);
  }

  public RunState state() {
    return state;
  }

  public int revision() {
    return revision;
  }

  /** The last change to inputs that this revision is sure to include. */
  public long inputTick() {
    return inputTick;
  }

  public String lastEmployeeId() {
    return lastEmployeeId;
  }

  private void newRevision() {
    revision++;
    payslips = 0;
    problems = 0;
    totals = Amounts.ZERO;
  }

  private void begin(RunState step, int employees) {
    state = step;
    lastEmployeeId = "";
    done = 0;
    total = employees;
  }

  private void advance(String lastId, int employees) {
    lastEmployeeId = lastId;
    done += employees;
    total = Math.max(total, done);
    failure = null;
  }

  private void expect(RunState needed, String action) {
    if (state != needed) {
      throw refusal(
          action, "That needs a run that is " + needed.name().toLowerCase(Locale.ROOT) + ".");
    }
  }

  private Refusal refusal(String action, String advice) {
    return new Refusal(
        "%s is %s, so it cannot be %s. %s"
            .formatted(month(), state.name().toLowerCase(Locale.ROOT), action, advice));
  }
}
