package dev.waybill.payroll.roster;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.audit.AuditTrail;
import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.input.EvidenceTable;
import dev.waybill.payroll.input.InputClock;
import dev.waybill.payroll.payrun.PayRuns;
import dev.waybill.payroll.payslip.PayslipTable;
import dev.waybill.payroll.web.Roles;
import dev.waybill.payroll.workforce.OpeningBalanceTable;
import dev.waybill.payroll.workforce.TermsTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Imports a roster in one transaction: all of it, or none. */
@Service
public class RosterImport {
  private static final int CHUNK = 5000;

  /**
   * A file to import.
   *
   * @param size in bytes, or negative if unknown
   * @param effectiveFrom by default the first day that no frozen run covers
   * @param preview whether only to report what would change
   */
  public record Upload(
      InputStream bytes,
      long size,
      Charset charset,
      @Nullable LocalDate effectiveFrom,
      boolean preview) {}

  private final PayRuns runs;
  private final InputClock clock;
  private final SeenIds seenIds;
  private final TermsTable terms;
  private final OpeningBalanceTable openingBalances;
  private final PayslipTable payslips;
  private final EvidenceTable evidence;
  private final AuditTrail audit;

  RosterImport(
      PayRuns runs,
      InputClock clock,
      SeenIds seenIds,
      TermsTable terms,
      OpeningBalanceTable openingBalances,
      PayslipTable payslips,
      EvidenceTable evidence,
      AuditTrail audit) {
    this.runs = runs;
    this.clock = clock;
    this.seenIds = seenIds;
    this.terms = terms;
    this.openingBalances = openingBalances;
    this.payslips = payslips;
    this.evidence = evidence;
    this.audit = audit;
  }

  @PreAuthorize(Roles.IS_PREPARER)
  @Transactional(rollbackFor = IOException.class)
  public RosterOutcome run(Upload upload, String user) throws IOException {
    RosterFile.checkSize(upload.size());
    RosterFile file = new RosterFile(upload.bytes(), upload.charset());
    long tick = upload.preview() ? 0 : clock.hold();
    Checks checks = new Checks();
    LocalDate firstOpenDay = runs.firstOpenDay();
    LocalDate effectiveFrom =
        checks.passed(
            checks.date("effectiveFrom", requireNonNullElse(upload.effectiveFrom(), firstOpenDay)));
    RosterUpdate update =
        new RosterUpdate(
            effectiveFrom,
            upload.effectiveFrom() != null,
            runs.firstMonth().map(month -> month.atDay(1)).orElse(LocalDate.MAX));
    RosterFaults faults = new RosterFaults();
    RosterComparison comparison = new RosterComparison(update, firstOpenDay, user, faults);
    seenIds.begin();
    while (file.hasNext()) {
      List<RosterRow> rows = file.next(CHUNK, faults::add);
      List<RosterRow> identified =
          rows.stream().filter(row -> Checks.isId(row.employeeId())).toList();
      seenIds.add(identified);
      RosterComparison.Writes writes = comparison.compare(rows, known(identified, firstOpenDay));
      if (!upload.preview() && faults.none()) {
        terms.store(writes.terms(), writes.replaced());
        openingBalances.store(writes.balances(), effectiveFrom);
        evidence.add(tick, writes.evidence());
      }
    }
    seenIds.repeats().forEach(faults::add);
    RosterOutcome outcome = comparison.outcome(!upload.preview(), file.ignoredColumns());
    if (outcome.applied()) {
      audit.add(
          user,
          null,
          "Imported a roster: %d added, %d changed, %d unchanged"
              .formatted(outcome.added(), outcome.changed(), outcome.unchanged()));
    }
    return outcome;
  }

  private RosterComparison.Known known(List<RosterRow> rows, LocalDate firstOpenDay) {
    List<String> withBalances =
        rows.stream().filter(RosterRow::givesBalances).map(RosterRow::employeeId).toList();
    return new RosterComparison.Known(
        terms.find(rows.stream().map(RosterRow::employeeId)),
        terms.lookalikes(rows.stream().map(RosterRow::employeeId)),
        openingBalances.of(withBalances),
        payslips.paidBefore(firstOpenDay, withBalances));
  }
}
