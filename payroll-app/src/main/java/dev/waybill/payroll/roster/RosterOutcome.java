package dev.waybill.payroll.roster;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import changed, or would change.
 *
 * @param effectiveFrom null if the terms apply from the beginning
 * @param changes the first {@value #CHANGES_SHOWN} changes to known employees, and back pay for new
 *     ones
 * @param openingBalancesIgnored rows with other opening balances for someone who has a frozen
 *     payslip
 */
public record RosterOutcome(
    boolean applied,
    @Nullable LocalDate effectiveFrom,
    int added,
    int changed,
    int unchanged,
    List<Change> changes,
    int openingBalancesIgnored,
    List<String> ignoredColumns) {
  static final int CHANGES_SHOWN = 1000;

  public record Change(String employeeId, String name, String column, String from, String to) {}

  public boolean cutShort() {
    return changes.size() == CHANGES_SHOWN;
  }
}
