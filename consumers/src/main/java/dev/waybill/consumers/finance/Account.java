package dev.waybill.consumers.finance;

import dev.waybill.payroll.events.Amounts;
import java.math.BigDecimal;

/** The ledger accounts that a payroll posts to. */
enum Account {
  GROSS_PAY("Gross pay"),
  EMPLOYER_NIC("Employer NIC"),
  EXPENSES("Expenses reimbursed"),
  PAYE_PAYABLE("PAYE payable"),
  NIC_PAYABLE("NIC payable"),
  OVERPAYMENTS("Employee overpayments"),
  NET_PAY_PAYABLE("Net pay payable");

  private final String title;

  Account(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  /** What the amounts post to this account: positive for a debit, negative for a credit. */
  BigDecimal posting(Amounts amounts) {
    return switch (this) {
      case GROSS_PAY -> amounts.gross();
      case EMPLOYER_NIC -> amounts.employerNic();
      case EXPENSES -> amounts.expenses();
      case PAYE_PAYABLE -> amounts.tax().negate();
      case NIC_PAYABLE -> amounts.employeeNic().add(amounts.employerNic()).negate();
      case OVERPAYMENTS -> amounts.recovered().negate();
      case NET_PAY_PAYABLE -> amounts.net().negate();
    };
  }

  /** Whether the debits equal the credits. */
  static boolean balance(Amounts amounts) {
    BigDecimal sum = BigDecimal.ZERO;
    for (Account account : values()) {
      sum = sum.add(account.posting(amounts));
    }
    return sum.signum() == 0;
  }
}
