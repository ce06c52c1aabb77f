package dev.waybill.payroll.events;

import java.math.BigDecimal;

/**
 * The money on one payslip, or the sum of many. It always balances: {@code net = gross - tax -
 * employeeNic + expenses - recovered}.
 *
 * @param gross taxable pay; negative when corrections exceed the month's earnings
 * @param tax PAYE; negative for a refund
 * @param expenses reimbursed, untaxed
 * @param recovered an earlier overpayment taken back; negative when the employee's debt grows
 *     because net pay cannot go below zero
 */
public record Amounts(
    BigDecimal gross,
    BigDecimal tax,
    BigDecimal employeeNic,
    BigDecimal employerNic,
    BigDecimal expenses,
    BigDecimal recovered,
    BigDecimal net) {
  private static final BigDecimal NIL = new BigDecimal("0.00");

  public static final Amounts ZERO = new Amounts(NIL, NIL, NIL, NIL, NIL, NIL, NIL);

  public Amounts plus(Amounts other) {
    return new Amounts(
        gross.add(other.gross),
        tax.add(other.tax),
        employeeNic.add(other.employeeNic),
        employerNic.add(other.employerNic),
        expenses.add(other.expenses),
        recovered.add(other.recovered),
        net.add(other.net));
  }
}
