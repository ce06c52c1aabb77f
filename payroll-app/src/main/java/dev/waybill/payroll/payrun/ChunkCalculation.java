package dev.waybill.payroll.payrun;

import dev.waybill.payroll.common.IdRange;
import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.input.EvidenceTable;
import dev.waybill.payroll.payrun.domain.PayRun;
import dev.waybill.payroll.payslip.PayslipTable;
import dev.waybill.payroll.payslip.RunReview;
import dev.waybill.payroll.payslip.domain.Earnings;
import dev.waybill.payroll.payslip.domain.LastPayslip;
import dev.waybill.payroll.payslip.domain.PayChange;
import dev.waybill.payroll.payslip.domain.PayLine;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.payslip.domain.PayslipCalculator;
import dev.waybill.payroll.payslip.domain.Problem;
import dev.waybill.payroll.rates.TaxYears;
import dev.waybill.payroll.workforce.OpeningBalanceTable;
import dev.waybill.payroll.workforce.PayInputTable;
import dev.waybill.payroll.workforce.TermsTable;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.OpeningBalance;
import dev.waybill.payroll.workforce.domain.PayInput;
import dev.waybill.payroll.workforce.domain.Terms;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Gathers what the calculator needs for a run's next employees, and stores what it returns. */
@Component
class ChunkCalculation {
  private final PayRunRepository runs;
  private final TaxYears taxYears;
  private final TermsTable terms;
  private final PayInputTable payInputs;
  private final OpeningBalanceTable openingBalances;
  private final EvidenceTable evidence;
  private final PayslipTable payslips;
  private final RunReview review;

  ChunkCalculation(
      PayRunRepository runs,
      TaxYears taxYears,
      TermsTable terms,
      PayInputTable payInputs,
      OpeningBalanceTable openingBalances,
      EvidenceTable evidence,
      PayslipTable payslips,
      RunReview review) {
    this.runs = runs;
    this.taxYears = taxYears;
    this.terms = terms;
    this.payInputs = payInputs;
    this.openingBalances = openingBalances;
    this.evidence = evidence;
    this.payslips = payslips;
    this.review = review;
  }

  void calculateNext(PayRun run, int size) {
    List<Employment> employees = terms.after(run.lastEmployeeId(), size);
    if (employees.isEmpty()) {
      run.finishCalculating();
      return;
    }
    YearMonth month = run.month();
    YearMonth firstRun = runs.firstMonth().orElse(month);
    IdRange range = new IdRange(run.lastEmployeeId(), employees.getLast().employeeId());
    Map<String, List<PayLine>> lines = linesToPay(month, firstRun, range, employees);
    Map<String, LastPayslip> last = payslips.lastBefore(month, firstRun, range, lines.keySet());
    Map<String, OpeningBalance> opening = openingBalances.forYearOf(month, firstRun, range);

    PayslipCalculator calculator = new PayslipCalculator(month, taxYears.of(month));
    run.calculatesWith(taxYears.fingerprint(month).orElseThrow());
    Map<String, Payslip> calculated = new LinkedHashMap<>();
    List<Problem> failed = new ArrayList<>();
    List<PayChange> changes = new ArrayList<>();
    for (Employment employee : employees) {
      String id = employee.employeeId();
      Terms onPayDay = employee.nearest(month.atEndOfMonth());
      try {
        employee.checkDates(firstRun, month);
        if (lines.containsKey(id)) {
          calculated.put(
              id,
              calculator.calculate(
                  employee,
                  lines.get(id),
                  last.get(id),
                  opening.get(id),
                  from -> payslips.of(id, from, month)));
        }
        if (month.isAfter(firstRun)) {
          PayChange.between(last.get(id), calculated.get(id), month, onPayDay)
              .ifPresent(changes::add);
        }
      } catch (Refusal e) {
        failed.add(new Problem(id, onPayDay.name(), String.valueOf(e.getMessage())));
      }
    }
    List<Payslip> chunk = List.copyOf(calculated.values());
    payslips.replace(month, range, chunk);
    review.add(month, chunk, changes, failed);
    run.calculated(range.last(), employees.size(), chunk, failed.size());
  }

  /** The month's earnings and any corrections, for each employee who has some. */
  private Map<String, List<PayLine>> linesToPay(
      YearMonth month, YearMonth firstRun, IdRange range, List<Employment> employees) {
    Map<String, YearMonth> correctFrom = new HashMap<>();
    runs.find(month.minusMonths(1))
        .ifPresent(previous ->
            correctFrom.putAll(
                evidence.lateChanges(range, previous.inputTick(), previous.month())));
    correctFrom.replaceAll((_, from) -> from.isBefore(firstRun) ? firstRun : from);
    Map<String, List<PayInput>> inputs = payInputs.approved(range, month, correctFrom);
    Map<String, List<PayLine>> paid = payslips.linesPaid(range, correctFrom, month);

    Map<String, List<PayLine>> toPay = new HashMap<>();
    for (Employment employee : employees) {
      String id = employee.employeeId();
      Earnings earnings = new Earnings(employee, inputs.getOrDefault(id, List.of()));
      List<PayLine> lines = new ArrayList<>(earnings.in(month));
      if (correctFrom.containsKey(id)) {
        lines.addAll(
            earnings.corrections(correctFrom.get(id), month, paid.getOrDefault(id, List.of())));
      }
      if (!lines.isEmpty()) {
        toPay.put(id, lines);
      }
    }
    return toPay;
  }
}
