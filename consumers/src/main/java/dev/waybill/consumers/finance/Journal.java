package dev.waybill.consumers.finance;

import dev.waybill.payroll.events.Amounts;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The postings for some payslips, and their two sums. */
record Journal(List<JournalLine> lines, BigDecimal debits, BigDecimal credits) {
  private static final BigDecimal NIL = new BigDecimal("0.00");

  /** Neither side is negative: a tax refund, say, is a debit to PAYE payable. */
  record JournalLine(String account, BigDecimal debit, BigDecimal credit) {}

  static Journal of(Amounts amounts) {
    List<JournalLine> lines =
        Arrays.stream(Account.values())
            .filter(account -> account.posting(amounts).signum() != 0)
            .map(account -> line(account, account.posting(amounts)))
            .toList();
    return new Journal(lines, sum(lines, JournalLine::debit), sum(lines, JournalLine::credit));
  }

  private static JournalLine line(Account account, BigDecimal posting) {
    return new JournalLine(account.title(), posting.max(NIL), posting.negate().max(NIL));
  }

  private static BigDecimal sum(List<JournalLine> lines, Function<JournalLine, BigDecimal> side) {
    return lines.stream().map(side).reduce(NIL, BigDecimal::add);
  }
}
