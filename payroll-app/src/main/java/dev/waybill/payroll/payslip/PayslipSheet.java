package dev.waybill.payroll.payslip;

import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.payslip.domain.PayLine;
import dev.waybill.payroll.payslip.domain.Payslip;
import dev.waybill.payroll.rates.domain.TaxYear;
import dev.waybill.payroll.web.Show;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** A payslip in words, the same on the page and in the PDF. */
public record PayslipSheet(
    Payslip.Payee payee, String month, boolean issued, List<Row> facts, List<Section> sections) {
  private static final Show SHOW = new Show();

  public record Row(String label, String detail, String value, boolean total) {}

  public record Section(String title, List<Row> rows) {}

  public static PayslipSheet of(Payslip payslip, boolean issued) {
    return new PayslipSheet(
        payslip.payee(),
        SHOW.month(payslip.month()),
        issued,
        facts(payslip),
        List.of(earnings(payslip), grossToNet(payslip), yearToDate(payslip)));
  }

  private static List<Row> facts(Payslip payslip) {
    Payslip.Payee payee = payslip.payee();
    String account = payee.accountNumber();
    return List.of(
        plain("Employee id", payee.employeeId()),
        plain("Department", payee.department()),
        plain("Pay date", SHOW.date(payslip.month().atEndOfMonth())),
        plain("Tax code", payee.taxCode() + (payee.month1Basis() ? " M1" : "")),
        plain("NI category", payee.niCategory()),
        plain("Bank account", account == null ? "None given" : "Ending " + account.substring(4)));
  }

  private static Section earnings(Payslip payslip) {
    List<Row> rows = new ArrayList<>();
    payslip.lines().stream().filter(PayLine::taxable).map(PayslipSheet::row).forEach(rows::add);
    rows.add(total("Gross pay", payslip.amounts().gross()));
    return new Section("Earnings", rows);
  }

  /** Signed, so that the gross and these rows add up to the net. */
  private static Section grossToNet(Payslip payslip) {
    Amounts amounts = payslip.amounts();
    List<Row> rows = new ArrayList<>();
    rows.add(
        money(
            amounts.tax().signum() < 0 ? "Income tax refund" : "Income tax",
            amounts.tax().negate()));
    rows.add(money("National Insurance", amounts.employeeNic().negate()));
    payslip.lines().stream()
        .filter(line -> !line.taxable())
        .map(PayslipSheet::row)
        .forEach(rows::add);
    if (amounts.recovered().signum() != 0) {
      rows.add(
          money(
              amounts.recovered().signum() > 0
                  ? "Overpayment recovered"
                  : "Overpayment carried forward",
              amounts.recovered().negate()));
    }
    rows.add(total("Net pay", amounts.net()));
    return new Section("Deductions and expenses", rows);
  }

  private static Section yearToDate(Payslip payslip) {
    Payslip.Balance balance = payslip.balance();
    List<Row> rows = new ArrayList<>();
    rows.add(money("Taxable pay to date", balance.payToDate()));
    rows.add(money("Income tax to date", balance.taxToDate()));
    rows.add(money("Employer's NI this month", payslip.amounts().employerNic()));
    if (balance.owed().signum() > 0) {
      rows.add(money("Overpayment still to recover", balance.owed()));
    }
    return new Section(
        "Tax year "
            + TaxYear.nameOf(payslip.month())
            + ", month "
            + TaxYear.taxMonth(payslip.month()),
        rows);
  }

  private static Row row(PayLine line) {
    return new Row(SHOW.word(line.kind()), line.detail(), SHOW.money(line.amount()), false);
  }

  private static Row total(String label, BigDecimal amount) {
    return new Row(label, "", SHOW.money(amount), true);
  }

  private static Row money(String label, BigDecimal amount) {
    return plain(label, SHOW.money(amount));
  }

  private static Row plain(String label, String value) {
    return new Row(label, "", value, false);
  }
}
