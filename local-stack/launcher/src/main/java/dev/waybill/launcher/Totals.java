package dev.waybill.launcher;

import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.YearMonth;

/** A month's totals, each read from the tables of the service that keeps it. */
record Totals(Database database, YearMonth month) {
  long payslips() throws SQLException {
    return database.count("SELECT count(*) FROM payroll.payslip WHERE month = ?", month.atDay(1));
  }

  String gross() throws SQLException {
    return amount("SELECT sum(gross) FROM payroll.payslip WHERE month = ?");
  }

  String tax() throws SQLException {
    return amount("SELECT sum(tax) FROM payroll.payslip WHERE month = ?");
  }

  String net() throws SQLException {
    return amount("SELECT sum(net) FROM payroll.payslip WHERE month = ?");
  }

  String taxConsumerTax() throws SQLException {
    return amount("SELECT sum(tax) FROM tax.payslip WHERE month = ?");
  }

  String financeConsumerNet() throws SQLException {
    return amount("SELECT sum(net) FROM finance.month_total WHERE month = ?");
  }

  private String amount(String sql) throws SQLException {
    return database
        .number(sql, month.atDay(1))
        .setScale(2, RoundingMode.UNNECESSARY)
        .toPlainString();
  }
}
