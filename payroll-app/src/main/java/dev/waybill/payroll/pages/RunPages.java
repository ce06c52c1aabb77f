package dev.waybill.payroll.pages;

import static dev.waybill.payroll.pages.PageAdvice.attempt;

import dev.waybill.payroll.audit.AuditTrail;
import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.input.Reconciliation;
import dev.waybill.payroll.payrun.PayRunCommands;
import dev.waybill.payroll.payrun.PayRuns;
import dev.waybill.payroll.payrun.domain.RunState;
import dev.waybill.payroll.payrun.domain.RunStatus;
import dev.waybill.payroll.payslip.RunReview;
import dev.waybill.payroll.rates.TaxYears;
import dev.waybill.payroll.rates.domain.TaxYear;
import java.security.Principal;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
class RunPages {
  private static final String TO_RUN = "redirect:/runs/{month}";

  private final TaxYears taxYears;
  private final PayRuns runs;
  private final PayRunCommands commands;
  private final RunReview review;
  private final Reconciliation reconciliation;
  private final AuditTrail audit;

  RunPages(
      TaxYears taxYears,
      PayRuns runs,
      PayRunCommands commands,
      RunReview review,
      Reconciliation reconciliation,
      AuditTrail audit) {
    this.taxYears = taxYears;
    this.runs = runs;
    this.commands = commands;
    this.review = review;
    this.reconciliation = reconciliation;
    this.audit = audit;
  }

  @GetMapping("/")
  String runs(Model model) {
    List<RunStatus> all = runs.newestFirst();
    model.addAttribute("runs", all).addAttribute("startable", startable(all));
    return "runs";
  }

  @GetMapping("/runs/{month}")
  String run(@PathVariable YearMonth month, Page.Request page, Model model) {
    RunStatus run = runs.get(month);
    model
        .addAttribute("run", run)
        .addAttribute(
            "steps",
            List.of(RunState.CALCULATED, RunState.FROZEN, RunState.ISSUED, RunState.CLOSED))
        .addAttribute("withoutAccount", review.withoutAccount(month))
        .addAttribute("actions", audit.list(month, Page.Request.FIRST));
    if (run.state() == RunState.CALCULATED) {
      model.addAttribute("inputs", reconciliation.summary());
    }
    // While employees are left out, totals by department would mislead.
    if (run.problems() > 0) {
      model.addAttribute("problems", review.problems(month, page));
    } else if (run.state().reached(RunState.CALCULATED)) {
      model.addAttribute("departments", review.departments(month, page));
    }
    return "run";
  }

  @GetMapping("/reports")
  String reports(Model model) {
    model.addAttribute("runs", runs.newestFirst()).addAttribute("issued", RunState.ISSUED);
    return "reports";
  }

  @GetMapping("/audit")
  String audit(Page.Request page, Model model) {
    model.addAttribute("actions", audit.list(null, page));
    return "audit";
  }

  @PostMapping("/runs")
  String calculate(@RequestParam YearMonth month, Principal user, RedirectAttributes next) {
    attempt(next, () -> commands.calculate(month, user.getName()));
    return runs.find(month).isPresent() ? "redirect:/runs/" + month : "redirect:/";
  }

  @PostMapping("/runs/{month}/discard")
  String discard(@PathVariable YearMonth month, Principal user, RedirectAttributes next) {
    attempt(next, () -> commands.discard(month, user.getName()));
    return "redirect:/";
  }

  @PostMapping("/runs/{month}/freeze")
  String freeze(
      @PathVariable YearMonth month,
      @RequestParam int revision,
      Principal user,
      RedirectAttributes next) {
    attempt(next, () -> commands.freeze(month, revision, user.getName()));
    return TO_RUN;
  }

  @PostMapping("/runs/{month}/unfreeze")
  String unfreeze(
      @PathVariable YearMonth month,
      @RequestParam String reason,
      Principal user,
      RedirectAttributes next) {
    attempt(next, () -> commands.unfreeze(month, reason, user.getName()));
    return TO_RUN;
  }

  @PostMapping("/runs/{month}/issue")
  String issue(@PathVariable YearMonth month, Principal user, RedirectAttributes next) {
    attempt(next, () -> commands.issue(month, user.getName()));
    return TO_RUN;
  }

  @PostMapping("/runs/{month}/close")
  String close(@PathVariable YearMonth month, Principal user, RedirectAttributes next) {
    attempt(next, () -> commands.close(month, user.getName()));
    return TO_RUN;
  }

  /** Any month with rates at first, newest year on top; after that only the next one. */
  private List<YearMonth> startable(List<RunStatus> all) {
    if (all.isEmpty()) {
      return taxYears.all().stream()
          .map(TaxYear::firstMonth)
          .sorted(Comparator.reverseOrder())
          .flatMap(april -> IntStream.range(0, 12).mapToObj(april::plusMonths))
          .toList();
    }
    RunStatus latest = all.getFirst();
    return latest.state() == RunState.CLOSED ? List.of(latest.month().plusMonths(1)) : List.of();
  }
}
