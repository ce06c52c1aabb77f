package dev.waybill.payroll.input;

import dev.waybill.payroll.workforce.PayInputTable;
import org.springframework.stereotype.Service;

/** Counts the inputs that need someone's attention. */
@Service
public class Reconciliation {
  /**
   * The state of the inputs.
   *
   * @param received events, whatever became of them
   * @param rejected inputs that broke a rule and have not been corrected
   * @param orphaned approved inputs that no run will pay as things stand
   */
  public record InputSummary(long received, long rejected, long orphaned) {}

  private final EvidenceTable evidence;
  private final PayInputTable payInputs;

  Reconciliation(EvidenceTable evidence, PayInputTable payInputs) {
    this.evidence = evidence;
    this.payInputs = payInputs;
  }

  public InputSummary summary() {
    return new InputSummary(
        evidence.countEvents(), evidence.countRejected(), payInputs.countOrphans());
  }
}
