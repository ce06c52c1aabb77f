package dev.waybill.payroll.api;

import dev.waybill.payroll.audit.AuditTrail;
import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.payrun.PayRunCommands;
import dev.waybill.payroll.payrun.PayRuns;
import dev.waybill.payroll.payrun.domain.RunStatus;
import dev.waybill.payroll.rates.TaxYears;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Pay runs")
@RestController
@RequestMapping("/api")
class RunApi {
  record RatesYear(String name, YearMonth firstMonth, YearMonth lastMonth) {}

  private final TaxYears taxYears;
  private final PayRuns runs;
  private final PayRunCommands commands;
  private final AuditTrail audit;

  RunApi(TaxYears taxYears, PayRuns runs, PayRunCommands commands, AuditTrail audit) {

    this.taxYears = taxYears;
    this.runs = runs;
    this.commands = commands;

    this.audit = audit;
  }

  @Operation(summary = "The tax years that have rates, oldest first")
  @GetMapping("/tax-years")
  List<RatesYear> taxYears() {
    return taxYears.all().stream()
        .map(
            year -> new RatesYear(year.name(), year.firstMonth(), year.firstMonth().plusMonths(11)))
        .toList();
  }

  @Operation(summary = "Every run, newest first")
  @GetMapping("/runs")
  List<RunStatus> runs() {
    return runs.newestFirst();
  }

  @Operation(summary = "A run's state, progress and totals")
  @GetMapping("/runs/{month}")
  RunStatus run(@PathVariable YearMonth month) {
    return runs.get(month);
  }

  @Operation(summary = "Start calculating a new revision (preparer)")
  @PostMapping("/runs/{month}/calculate")
  @ResponseStatus(HttpStatus.ACCEPTED)
  RunStatus calculate(@PathVariable YearMonth month, Principal user) {
    commands.calculate(month, user.getName());
    return runs.get(month);
  }

  @Operation(summary = "Discard a run that is not frozen (preparer)")
  @PostMapping("/runs/{month}/discard")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void discard(@PathVariable YearMonth month, Principal user) {
    commands.discard(month, user.getName());
  }

  @Operation(summary = "Approve a revision that someone else calculated (approver)")
  @PostMapping("/runs/{month}/freeze")
  RunStatus freeze(@PathVariable YearMonth month, @RequestParam int revision, Principal user) {
    commands.freeze(month, revision, user.getName());
    return runs.get(month);
  }

  @Operation(summary = "Withdraw the approval (approver)")
  @PostMapping("/runs/{month}/unfreeze")
  RunStatus unfreeze(@PathVariable YearMonth month, @RequestParam String reason, Principal user) {
    commands.unfreeze(month, reason, user.getName());
    return runs.get(month);
  }

  @Operation(summary = "Start issuing the payslips")
  @PostMapping("/runs/{month}/issue")
  @ResponseStatus(HttpStatus.ACCEPTED)
  RunStatus issue(@PathVariable YearMonth month, Principal user) {
    commands.issue(month, user.getName());
    return runs.get(month);
  }

  @Operation(summary = "Check the issued payslips against the frozen totals, and close the month")
  @PostMapping("/runs/{month}/close")
  RunStatus close(@PathVariable YearMonth month, Principal user) {
    commands.close(month, user.getName());
    return runs.get(month);
  }

  @Operation(summary = "Who did what, newest first")
  @GetMapping("/audit")
  Page<AuditTrail.Action> audit(
      @RequestParam @Nullable YearMonth month, @ParameterObject Page.Request page) {
    return audit.list(month, page);
  }
}
