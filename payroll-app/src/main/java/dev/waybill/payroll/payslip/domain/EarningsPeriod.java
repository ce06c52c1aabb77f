package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.payslip.domain.PayLine.Kind;
import dev.waybill.payroll.rates.domain.NationalInsurance;
import dev.waybill.payroll.rates.domain.Thresholds;
import dev.waybill.payroll.workforce.domain.Employment;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;

/**
 * A part of a payslip's gross that has NIC thresholds of its own. The NIM numbers are pages of
 * HMRC's National Insurance Manual.
 */
record EarningsPeriod(BigDecimal pay, Thresholds thresholds) {
  static List<EarningsPeriod> in(
      YearMonth month, Employment employment, List<PayLine> lines, NationalInsurance nic) {
    BigDecimal rest = PayLine.sum(lines, PayLine::taxable);
    if (!correctsThePast(month, lines)) {
      return List.of(new EarningsPeriod(rest, nic.monthly()));
    }
    // Only a leaver is paid for no new time, and their arrears are irregular pay (NIM08410).
    if (lines.stream().noneMatch(line -> line.time().signum() > 0)) {
      return List.of(new EarningsPeriod(rest, nic.weekly()));
    }
    // A month that was missed counts as if paid on time (NIM08710). All else joins the latest.
    List<YearMonth> months = paidInFull(employment, lines);
    List<EarningsPeriod> periods = new ArrayList<>();
    for (YearMonth missed : months.subList(0, Math.max(0, months.size() - 1))) {
      BigDecimal pay =
          PayLine.sum(lines, line -> line.taxable() && line.earnedIn().equals(missed)).min(rest);
      periods.add(new EarningsPeriod(pay, nic.monthly()));
      rest = rest.subtract(pay);
    }
    periods.add(new EarningsPeriod(rest, nic.monthly()));
    return periods;
  }

  private static boolean correctsThePast(YearMonth month, List<PayLine> lines) {
    for (PayLine line : lines) {
      if (line.earnedIn().isBefore(month)) {
        return true;
      }
    }
    return false;
  }

  /** The months whose every day of salary is among the lines, oldest first. */
  private static List<YearMonth> paidInFull(Employment employment, List<PayLine> lines) {
    List<PayLine> salary = lines.stream().filter(line -> line.kind() == Kind.SALARY).toList();
    return salary.stream()
        .filter(line -> line.time().signum() > 0)
        .map(PayLine::earnedIn)
        .distinct()
        .filter(
            month ->
                PayLine.timeIn(salary, line -> line.earnedIn().equals(month)).longValue()
                    == employment.segmentsIn(month).stream()
                        .mapToLong(Employment.Segment::days)
                        .sum())
        .sorted()
        .toList();
  }
}
