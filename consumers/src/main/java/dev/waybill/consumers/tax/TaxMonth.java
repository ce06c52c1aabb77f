package dev.waybill.consumers.tax;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;

/**
 * What a month's issued payslips add up to.
 *
 * @param complete whether payroll has closed the month with the same count and amount owed
 */
record TaxMonth(
    YearMonth month,
    int payslips,
    BigDecimal gross,
    BigDecimal tax,
    BigDecimal employeeNic,
    BigDecimal employerNic,
    boolean complete) {

  @JsonProperty
  public BigDecimal owed() {
    return tax.add(employeeNic).add(employerNic);
  }

  /** The pay date's tax month ends on the next 5th; an electronic payment is due by the 22nd. */
  @JsonProperty
  public LocalDate dueBy() {
    return month.plusMonths(1).atDay(22);
  }
}
