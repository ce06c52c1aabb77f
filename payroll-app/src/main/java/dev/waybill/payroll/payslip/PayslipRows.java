package dev.waybill.payroll.payslip;

import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.payslip.domain.PayLine;
import dev.waybill.payroll.payslip.domain.Payslip;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A payslip as a row of {@code payroll.payslip}, and back. */
final class PayslipRows {
  static final String AMOUNTS = "gross, tax, employee_nic, employer_nic, expenses, recovered, net";
  static final String SUMS = AMOUNTS.replaceAll("\\w+", "coalesce(sum($0), 0.00)");
  static final String BALANCE = "pay_to_date, tax_to_date, owed";
  static final String COLUMNS =
      "month, employee_id, name, department, email, sort_code, account_number, tax_code,"
          + " month1_basis, ni_category, lines, "
          + AMOUNTS
          + ", "
          + BALANCE;

  private PayslipRows() {}

  static @Nullable Object[] values(Payslip payslip) {
    Payslip.Payee payee = payslip.payee();
    Amounts amounts = payslip.amounts();
    Payslip.Balance balance = payslip.balance();
    return new @Nullable Object[] {
      payslip.month().atDay(1),
      payee.employeeId(),
      payee.name(),
      payee.department(),
      payee.email(),
      payee.sortCode(),
      payee.accountNumber(),
      payee.taxCode(),
      payee.month1Basis(),
      payee.niCategory(),
      JsonMapper.shared().writeValueAsString(payslip.lines()),
      amounts.gross(),
      amounts.tax(),
      amounts.employeeNic(),
      amounts.employerNic(),
      amounts.expenses(),
      amounts.recovered(),
      amounts.net(),
      balance.payToDate(),
      balance.taxToDate(),
      balance.owed()
    };
  }

  static Payslip read(ResultSet row, int number) throws SQLException {
    return readWith(lines(row.getString(11)), row);
  }

  static Payslip readWith(List<PayLine> lines, ResultSet row) throws SQLException {
    return new Payslip(
        YearMonth.from(row.getObject(1, LocalDate.class)),
        new Payslip.Payee(
            row.getString(2),
            row.getString(3),
            row.getString(4),
            row.getString(5),
            row.getString(6),
            row.getString(7),
            row.getString(8),
            row.getBoolean(9),
            row.getString(10)),
        lines,
        amounts(row, 12),
        balance(row, 19));
  }

  static List<PayLine> lines(String json) {
    return List.of(JsonMapper.shared().readValue(json, PayLine[].class));
  }

  static Amounts amounts(ResultSet row, int first) throws SQLException {
    return new Amounts(
        row.getBigDecimal(first),
        row.getBigDecimal(first + 1),
        row.getBigDecimal(first + 2),
        row.getBigDecimal(first + 3),
        row.getBigDecimal(first + 4),
        row.getBigDecimal(first + 5),
        row.getBigDecimal(first + 6));
  }

  static Payslip.Balance balance(ResultSet row, int first) throws SQLException {
    return new Payslip.Balance(
        row.getBigDecimal(first), row.getBigDecimal(first + 1), row.getBigDecimal(first + 2));
  }
}
