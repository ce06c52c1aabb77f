package dev.waybill.payroll.rates.domain;

import java.time.Month;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;

/** The rates of a tax year such as "2026-27". Pay day is a month's last, so April is month 1. */
public record TaxYear(
    String name, List<Band> england, List<Band> scotland, List<Band> wales, NationalInsurance nic) {
  public TaxYear {
    RateChecks.that(
        name != null && name.matches("\\d{4}-\\d\\d") && name.equals(nameOf(aprilIn(name))),
        "name must be a tax year such as 2026-27");
    RateChecks.bands("england", england);
    RateChecks.bands("scotland", scotland);
    RateChecks.bands("wales", wales);
    RateChecks.that(nic != null, "nic is required");
  }

  public static int taxMonth(YearMonth month) {
    return (month.getMonthValue() + 8) % 12 + 1;
  }

  public static YearMonth aprilOf(YearMonth month) {
    return month.minusMonths(taxMonth(month) - 1);
  }

  public static String nameOf(YearMonth month) {
    int year = aprilOf(month).getYear();
    return String.format(Locale.ROOT, "%d-%02d", year, (year + 1) % 100);
  }

  public YearMonth firstMonth() {
    return aprilIn(name);
  }

  public Paye paye(String taxCode) {
    TaxCode code = TaxCode.parse(taxCode);
    return new Paye(
        code,
        switch (code.region()) {
          case "S" -> scotland;
          case "C" -> wales;
          default -> england;
        });
  }

  private static YearMonth aprilIn(String name) {
    return YearMonth.of(Integer.parseInt(name.substring(0, 4)), Month.APRIL);
  }
}
