package dev.waybill.payroll.payrun;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.NotFound;
import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.input.InputClock;
import dev.waybill.payroll.payrun.domain.PayRun;
import dev.waybill.payroll.payrun.domain.RunState;
import dev.waybill.payroll.payrun.domain.RunStatus;
import dev.waybill.payroll.rates.TaxYears;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Where the runs stand. */
@Service
@Transactional(readOnly = true)
public class PayRuns {
  private final PayRunRepository runs;
  private final InputClock clock;
  private final TaxYears taxYears;

  PayRuns(PayRunRepository runs, InputClock clock, TaxYears taxYears) {
    this.runs = runs;
    this.clock = clock;
    this.taxYears = taxYears;
  }

  public RunStatus get(YearMonth month) {
    return find(month).orElseThrow(() -> noRun(month));
  }

  /** A run whose payslips are all of one revision. */
  public RunStatus calculated(YearMonth month) {
    RunStatus run = get(month);
    if (run.state() == RunState.CALCULATING) {
      throw new Refusal(month + " is still being calculated.");
    }
    return run;
  }

  public Optional<RunStatus> find(YearMonth month) {
    return runs.find(month).map(this::status);
  }

  public List<RunStatus> newestFirst() {
    return runs.newestFirst().stream().map(this::status).toList();
  }

  public Optional<YearMonth> firstMonth() {
    return runs.firstMonth();
  }

  /** The first day that no frozen run covers. Before the first run, that is every day there is. */
  public LocalDate firstOpenDay() {
    return runs.newestFirst().stream()
        .findFirst()
        .map(run -> run.month().plusMonths(run.state().reached(RunState.FROZEN) ? 1 : 0).atDay(1))
        .orElse(Checks.EARLIEST_DATE);
  }

  static NotFound noRun(YearMonth month) {
    return new NotFound("There is no pay run for " + month + ".");
  }

  boolean isStale(PayRun run) {
    return run.state() == RunState.CALCULATED
        && (taxYears.fingerprint(run.month()).filter(run::restsOn).isEmpty()
            || clock.changedSince(run.inputTick(), run.month()));
  }

  private RunStatus status(PayRun run) {
    return run.status(isStale(run));
  }
}
