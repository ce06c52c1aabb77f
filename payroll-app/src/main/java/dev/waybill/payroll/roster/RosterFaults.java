package dev.waybill.payroll.roster;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Fault;
import dev.waybill.payroll.common.InvalidInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Gathers a file's faults, so that one refusal names them all. */
final class RosterFaults {
  static final int MOST = 200;

  private final List<Fault> faults = new ArrayList<>();

  /** Gives up once there are more faults than anyone would read. */
  void add(Fault fault) {
    faults.add(fault);
    if (faults.size() == MOST) {
      faults.add(
          new Fault(null, "The file", "was checked only as far as its first " + MOST + " faults"));
      refuseIfAny();
    }
  }

  boolean none() {
    return faults.isEmpty();
  }

  void refuseIfAny() {
    if (!none()) {
      faults.sort(Comparator.comparing(fault -> requireNonNullElse(fault.line(), Long.MAX_VALUE)));
      throw new InvalidInput(faults);
    }
  }
}
