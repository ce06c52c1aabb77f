package dev.waybill.payroll.api;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import dev.waybill.payroll.input.Evidence;
import dev.waybill.payroll.input.EvidenceTable;
import dev.waybill.payroll.input.ManualInputs;
import dev.waybill.payroll.input.Reconciliation;
import dev.waybill.payroll.workforce.PayInputTable;
import dev.waybill.payroll.workforce.domain.PayInput;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Inputs")
@RestController
@RequestMapping("/api/inputs")
class InputApi {
  private final ManualInputs manual;
  private final Reconciliation reconciliation;
  private final EvidenceTable evidence;
  private final PayInputTable payInputs;

  InputApi(
      ManualInputs manual,
      Reconciliation reconciliation,
      EvidenceTable evidence,
      PayInputTable payInputs) {
    this.manual = manual;
    this.reconciliation = reconciliation;
    this.evidence = evidence;
    this.payInputs = payInputs;
  }

  @Operation(summary = "Enter leave, or a new version of it (preparer)")
  @PostMapping("/leave")
  Evidence leave(@RequestBody LeaveRecorded leave, Principal user) {
    return manual.enter(PayInput.of(leave), user.getName());
  }

  @Operation(summary = "Enter overtime, or a new version of it (preparer)")
  @PostMapping("/overtime")
  Evidence overtime(@RequestBody AttendanceRecorded overtime, Principal user) {
    return manual.enter(PayInput.of(overtime), user.getName());
  }

  @Operation(summary = "Enter an expense claim, or a new version of it (preparer)")
  @PostMapping("/expenses")
  Evidence expense(@RequestBody ExpenseClaimed claim, Principal user) {
    return manual.enter(PayInput.of(claim), user.getName());
  }

  @Operation(summary = "One employee's leave, overtime and expenses, latest first")
  @GetMapping
  Page<PayInput> inputs(@RequestParam String employeeId, @ParameterObject Page.Request page) {
    return payInputs.of(employeeId, page);
  }

  @Operation(summary = "How many inputs were received, rejected and orphaned")
  @GetMapping("/summary")
  Reconciliation.InputSummary summary() {
    return reconciliation.summary();
  }

  @Operation(summary = "What became of an event id, or of an employee id's inputs")
  @GetMapping("/evidence")
  Page<EvidenceTable.Entry> evidence(
      @RequestParam(defaultValue = "") String id, @ParameterObject Page.Request page) {
    return evidence.lookUp(id, page);
  }

  @Operation(summary = "Inputs that broke a rule and have not been corrected")
  @GetMapping("/rejected")
  Page<EvidenceTable.Entry> rejected(@ParameterObject Page.Request page) {
    return evidence.rejected(page);
  }

  @Operation(summary = "Approved inputs that no run will pay as things stand")
  @GetMapping("/orphaned")
  Page<PayInput> orphaned(@ParameterObject Page.Request page) {
    return reconciliation.orphans(page);
  }
}
