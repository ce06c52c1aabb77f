package dev.waybill.launcher;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * The content of {@code summary.json}. Amounts are text with two decimals.
 *
 * @param verified whether {@code verify} could check everything, and found nothing amiss
 */
record Summary(
    String month,
    long payslips,
    String gross,
    String tax,
    String net,
    String taxConsumerTax,
    String financeConsumerNet,
    long events,
    long missing,
    long duplicated,
    boolean verified,
    double seconds) {

  boolean agrees() {
    return tax.equals(taxConsumerTax)
        && net.equals(financeConsumerNet)
        && missing == 0
        && duplicated == 0
        && verified;
  }

  String describe() {
    return String.format(
        Locale.UK,
        """

        %s: %,d payslips, calculated and delivered in %.1f s
                     payroll           consumers
        Gross %,18.2f
        Tax   %,18.2f  %,18.2f  (tax)
        Net   %,18.2f  %,18.2f  (finance)
        Events: %,d checked, %,d missing, %,d duplicated
        %s\
        """,
        month,
        payslips,
        seconds,
        new BigDecimal(gross),
        new BigDecimal(tax),
        new BigDecimal(taxConsumerTax),
        new BigDecimal(net),
        new BigDecimal(financeConsumerNet),
        events,
        missing,
        duplicated,
        agrees()
            ? "Everything agrees."
            : "MISMATCH. The data is kept: ./waybill verify names the events.");
  }
}
