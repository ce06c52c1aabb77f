package dev.waybill.payroll.input;

import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.workforce.Orphans;
import dev.waybill.payroll.workforce.domain.PayInput;
import org.springframework.stereotype.Service;

/** Finds the inputs that need someone's attention. */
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
  private final Orphans orphans;

  Reconciliation(EvidenceTable evidence, Orphans orphans) {
    this.evidence = evidence;
    this.orphans = orphans;
  }

  public Page<PayInput> orphans(Page.Request page) {
    return orphans.list(page);
  }

  public InputSummary summary() {
    return new InputSummary(evidence.countEvents(), evidence.countRejected(), orphans.count());
  }
}
