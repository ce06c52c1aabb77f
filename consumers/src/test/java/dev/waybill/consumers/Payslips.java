package dev.waybill.consumers;

import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollClosed;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Events for tests. */
final class Payslips {
  /** 3,000 a month on code 1257L, in April. */
  static final Amounts USUAL = amounts("3000.00 390.20 156.16 387.45 0.00 0.00 2453.64");

  private Payslips() {}

  /** Gross, tax, employee NIC, employer NIC, expenses, recovered and net. */
  static Amounts amounts(String seven) {
    var n = Pattern.compile(" ").splitAsStream(seven).map(BigDecimal::new).toList();
    return new Amounts(n.get(0), n.get(1), n.get(2), n.get(3), n.get(4), n.get(5), n.get(6));
  }

  static PaySlipIssued payslip(YearMonth month, String id, String department, Amounts amounts) {
    return new PaySlipIssued(id, month, "Name of " + id, null, department, amounts);
  }

  static PaySlipIssued payslip(YearMonth month, String id) {
    return payslip(month, id, "Ops", USUAL);
  }

  static PayrollClosed closing(PaySlipIssued... payslips) {
    Amounts totals =
        Stream.of(payslips).map(PaySlipIssued::amounts).reduce(Amounts.ZERO, Amounts::plus);
    return new PayrollClosed(payslips[0].month(), payslips.length, totals);
  }
}
