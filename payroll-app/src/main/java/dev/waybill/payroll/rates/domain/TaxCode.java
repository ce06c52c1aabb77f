package dev.waybill.payroll.rates.domain;

import dev.waybill.payroll.common.Money;
import dev.waybill.payroll.common.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A PAYE code, taken apart.
 *
 * @param region "S" for Scotland, "C" for Wales, otherwise empty
 * @param flat NT, BR or a D code; null for a code with a number
 * @param monthlyAllowance pay that is free of tax each month; negative for a K code
 */
public record TaxCode(String region, @Nullable String flat, BigDecimal monthlyAllowance) {
  public static final Pattern FORM =
      Pattern.compile("([SC]?)(?:(NT|BR|D\\d)|(\\d{1,6})[LMNT]|K([1-9]\\d{0,5}))");
  private static final BigDecimal ALLOWANCE_OF_500 = new BigDecimal("416.67");

  public static TaxCode parse(String code) {
    Matcher parts = FORM.matcher(code);
    if (!parts.matches()) {
      throw new Refusal("The tax code is not one that PAYE knows.");
    }
    if (parts.group(2) != null) {
      return new TaxCode(parts.group(1), parts.group(2), Money.ZERO);
    }
    return new TaxCode(
        parts.group(1),
        null,
        parts.group(3) != null ? allowance(parts.group(3)) : allowance(parts.group(4)).negate());
  }

  /** The code for pay that follows a P45: no allowance, in the same region. NT stays. */
  public static String afterLeaving(String code) {
    TaxCode held = parse(code);
    return "NT".equals(held.flat) ? code : held.region + "0T";
  }

  /** The printed tables stop at code 500, so a larger code is some 500s and a remainder. */
  private static BigDecimal allowance(String digits) {
    int number = Integer.parseInt(digits);
    if (number == 0) {
      return Money.ZERO;
    }
    long remainder = (number - 1L) % 500 + 1;
    return ALLOWANCE_OF_500
        .multiply(BigDecimal.valueOf((number - 1) / 500))
        .add(
            BigDecimal.valueOf(10 * remainder + 9)
                .divide(BigDecimal.valueOf(12), 2, RoundingMode.CEILING));
  }
}
