package dev.waybill.payroll.input;

import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.web.Roles;
import dev.waybill.payroll.workforce.Orphans;
import dev.waybill.payroll.workforce.PayInputTable;
import dev.waybill.payroll.workforce.TermsTable;
import dev.waybill.payroll.workforce.domain.PayInput;
import java.util.List;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * Leave, overtime and expenses that an officer enters. The second person checks them at the freeze.
 */
@Service
@Transactional
@PreAuthorize(Roles.IS_PREPARER)
public class ManualInputs {
  private final Intake intake;
  private final TermsTable terms;
  private final PayInputTable payInputs;
  private final Orphans orphans;

  ManualInputs(Intake intake, TermsTable terms, PayInputTable payInputs, Orphans orphans) {
    this.intake = intake;
    this.terms = terms;
    this.payInputs = payInputs;
    this.orphans = orphans;
  }

  /** Entering the same input twice counts it once. */
  public Evidence enter(PayInput input, String user) {
    terms.get(input.employeeId());
    Evidence evidence =
        intake
            .receive(
                payInputs,
                List.of(new Intake.Arrival<>(Evidence.Source.person(user), input)),
                List.of())
            .getFirst();
    if (evidence.outcome() == Evidence.Outcome.REJECTED) {
      throw new Refusal("This id and version have already been entered, with other values.");
    }
    if (orphans.includes(input)) {
      throw new Refusal(
          "No run would pay this. Its date lies before the first run, or the employee was not"
              + " employed then.");
    }
    return evidence;
  }
}
