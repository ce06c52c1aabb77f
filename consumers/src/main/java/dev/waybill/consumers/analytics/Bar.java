package dev.waybill.consumers.analytics;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One bar of a chart.
 *
 * @param figure the value in a few characters, such as 1.25M
 * @param percent its length against the longest; nothing for a negative value
 */
record Bar(String label, String figure, int percent, boolean provisional) {

  static <T> List<Bar> chart(
      List<T> rows,
      Function<T, String> label,
      Function<T, BigDecimal> value,
      Predicate<T> provisional) {
    double longest = rows.stream().map(value).reduce(BigDecimal.ONE, BigDecimal::max).doubleValue();
    NumberFormat compact =
        NumberFormat.getCompactNumberInstance(Locale.UK, NumberFormat.Style.SHORT);
    compact.setMaximumFractionDigits(2);
    return rows.stream()
        .map(row ->
            new Bar(
                label.apply(row),
                compact.format(value.apply(row).round(new MathContext(3)).doubleValue()),
                (int) Math.max(0, Math.ceil(100 * value.apply(row).doubleValue() / longest)),
                provisional.test(row)))
        .toList();
  }
}
