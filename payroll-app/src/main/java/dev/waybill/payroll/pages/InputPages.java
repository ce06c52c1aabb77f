package dev.waybill.payroll.pages;

import static dev.waybill.payroll.pages.PageAdvice.attempt;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import dev.waybill.payroll.input.Evidence;
import dev.waybill.payroll.input.EvidenceTable;
import dev.waybill.payroll.input.ManualInputs;
import dev.waybill.payroll.input.Reconciliation;
import dev.waybill.payroll.workforce.PayInputTable;
import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.PayInput;
import java.math.BigDecimal;
import java.security.Principal;
import java.time.LocalDate;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
class InputPages {
  /**
   * The fields of the three forms. The id comes with the form, so that a double click counts once.
   */
  record Entry(String employeeId, String inputId, LocalDate date) {}

  private final ManualInputs manual;
  private final Reconciliation reconciliation;
  private final EvidenceTable evidence;
  private final PayInputTable payInputs;

  InputPages(
      ManualInputs manual,
      Reconciliation reconciliation,
      EvidenceTable evidence,
      PayInputTable payInputs) {
    this.manual = manual;
    this.reconciliation = reconciliation;
    this.evidence = evidence;
    this.payInputs = payInputs;
  }

  @GetMapping("/inputs")
  String inputs(@RequestParam(defaultValue = "") String id, Page.Request page, Model model) {
    model
        .addAttribute("id", id)
        .addAttribute("inputId", PayInput.BY_HAND + UUID.randomUUID())
        .addAttribute("entries", evidence.lookUp(id, page));
    return "inputs";
  }

  @GetMapping("/reconciliation")
  String reconciliation(
      @RequestParam(defaultValue = "false") boolean rejected, Page.Request page, Model model) {
    model.addAttribute("summary", reconciliation.summary());
    if (rejected) {
      model.addAttribute("entries", evidence.rejected(page));
    } else {
      model.addAttribute("orphans", reconciliation.orphans(page));
    }
    return "reconciliation";
  }

  @PostMapping("/inputs/leave")
  String leave(
      Entry entry,
      @RequestParam LocalDate to,
      @RequestParam(defaultValue = "false") boolean halfDay,
      @RequestParam(defaultValue = "false") boolean paid,
      Principal user,
      RedirectAttributes next) {
    return enter(
        () ->
            PayInput.of(
                new LeaveRecorded(
                    entry.employeeId(),
                    entry.inputId(),
                    1,
                    Approval.APPROVED,
                    entry.date(),
                    to,
                    halfDay,
                    paid)),
        user,
        next);
  }

  @PostMapping("/inputs/overtime")
  String overtime(
      Entry entry,
      @RequestParam BigDecimal hours,
      @RequestParam BigDecimal multiplier,
      Principal user,
      RedirectAttributes next) {
    return enter(
        () ->
            PayInput.of(
                new AttendanceRecorded(
                    entry.employeeId(),
                    entry.inputId(),
                    1,
                    Approval.APPROVED,
                    entry.date(),
                    hours,
                    multiplier)),
        user,
        next);
  }

  @PostMapping("/inputs/expense")
  String expense(
      Entry entry, @RequestParam BigDecimal amount, Principal user, RedirectAttributes next) {
    return enter(
        () ->
            PayInput.of(
                new ExpenseClaimed(
                    entry.employeeId(),
                    entry.inputId(),
                    1,
                    Approval.APPROVED,
                    entry.date(),
                    amount)),
        user,
        next);
  }

  @PostMapping("/inputs/cancel")
  String cancel(
      @RequestParam String employeeId,
      @RequestParam InputKind kind,
      @RequestParam String inputId,
      Principal user,
      RedirectAttributes next) {
    return enter(() -> payInputs.get(employeeId, kind, inputId).cancelled(), user, next);
  }

  private String enter(Supplier<PayInput> input, Principal user, RedirectAttributes next) {
    attempt(
        next,
        () -> {
          Evidence entered = manual.enter(input.get(), user.getName());
          next.addFlashAttribute(
              "success", "Recorded for " + entered.employeeId() + ": " + entered.detail() + ".");
        });
    return "redirect:/inputs";
  }
}
