package dev.waybill.payroll.api;

import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.web.CsvDownload;
import jakarta.servlet.http.HttpServletResponse;
import java.math.BigDecimal;
import java.time.YearMonth;

/** A payment for each positive net, then their count and total. */
final class BankFile {
  private final CsvDownload csv;
  private final YearMonth month;
  private int payments;
  private BigDecimal total = Money.ZERO;

  BankFile(HttpServletResponse response, YearMonth month) {
    this.csv =
        CsvDownload.forPrograms(
            response,
            "bank-" + month + ".csv",
            "record",
            "employee_id",
            "name",
            "sort_code",
            "account_number",
            "pay_date",
            "payments",
            "amount");
    this.month = month;
  }

  void pay(Payslip payslip) {
    BigDecimal net = payslip.amounts().net();
    if (net.signum() > 0) {
      Payslip.Payee payee = payslip.payee();
      csv.row(
          payee.sortCode() == null ? "NO_ACCOUNT" : "PAYMENT",
          payee.employeeId(),
          payee.name(),
          payee.sortCode(),
          payee.accountNumber(),
          month.atEndOfMonth(),
          1,
          net);
      payments++;
      total = total.add(net);
    }
  }

  void finish(BigDecimal approvedTotal) {
    if (total.compareTo(approvedTotal) != 0) {
      throw new IllegalStateException(
          "The payments of " + month + " do not add up to the approved total");
    }
    csv.row("TOTAL", null, null, null, null, month.atEndOfMonth(), payments, total);
    csv.finish();
  }
}
