package dev.waybill.payroll.rates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.payroll.SharedData;
import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.rates.domain.Paye;
import dev.waybill.payroll.rates.domain.TaxYear;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ClassPathResource;

class DeductionsTest {
  private static final YearMonth APRIL = YearMonth.of(2026, 4);
  private final TaxYears years = new TaxYears("");

  DeductionsTest() throws IOException {}

  @ParameterizedTest
  @CsvSource({
    "1257L, 1, 3000, 0, 0, 390.20",
    "1257L, 2, 3000, 3000, 390.20, 390.40",
    "1257L, 2, 0, 3000, 390.20, -209.60",
    "1257L, 1, 1048.26, 0, 0, 0.00",
    "0T, 1, 3000.99, 0, 0, 600.00",
    "BR, 1, 3000.99, 0, 0, 600.00",
    "SD0, 1, 1000, 0, 0, 210.00",
    "NT, 2, 3000, 3000, 390.20, -390.20",
    "K9999, 1, 1000.01, 0, 0, 500.00",
    "K9999, 2, -100, 1000, 500, 0.00"
  })
  void incomeTax(
      String code,
      int month,
      BigDecimal pay,
      BigDecimal payBefore,
      BigDecimal taxBefore,
      BigDecimal tax) {
    assertThat(years.of(APRIL).paye(code).cumulative(month, pay, payBefore, taxBefore))
        .isEqualTo(tax);
  }

  @ParameterizedTest
  @CsvSource({
    "A, 3000, 156.16, 387.45",
    "A, 5000, 267.50, 687.45",
    "M, 3000, 156.16, 0.00",
    "F, 3000, 156.16, 137.55",
    "A, -10, 0.00, 0.00"
  })
  void nationalInsurance(
      String category, BigDecimal gross, BigDecimal employee, BigDecimal employer) {
    assertThat(years.of(APRIL).nic().employee(category, gross)).isEqualTo(employee);
    assertThat(years.of(APRIL).nic().employer(category, gross)).isEqualTo(employer);
  }

  @Test
  void publishedTaxExamplesMatchExceptSixThatAreAPennyHigher() throws IOException {
    List<CSVRecord> rows = SharedData.rows("hmrc/paye.csv");
    Map<String, BigDecimal> differences = new HashMap<>();
    for (CSVRecord row : rows) {
      Paye paye = yearOf(row).paye(row.get("tax_code"));
      BigDecimal pay = amount(row, "pay");
      BigDecimal tax =
          Boolean.parseBoolean(row.get("month1_basis"))
              ? paye.onMonth1Basis(pay)
              : paye.cumulative(
                  Integer.parseInt(row.get("tax_month")),
                  pay,
                  amount(row, "pay_to_date").subtract(pay),
                  amount(row, "tax_paid_before"));
      if (tax.compareTo(amount(row, "expected_tax")) != 0) {
        assertThat(tax.subtract(amount(row, "expected_tax"))).as(place(row)).isEqualTo("0.01");
        differences.put(place(row), tax);
      }
    }
    assertThat(rows).hasSize(158);
    assertThat(differences)
        .hasSize(6)
        .isEqualTo(
            SharedData.rows("hmrc/known-differences.csv").stream()
                .collect(
                    Collectors.toMap(DeductionsTest::place, row -> amount(row, "algorithm_tax"))));
  }

  @Test
  void publishedNicExamplesMatch() throws IOException {
    assertThat(SharedData.rows("hmrc/nic.csv"))
        .hasSize(227)
        .allSatisfy(row -> {
          BigDecimal employee =
              yearOf(row).nic().employee(row.get("category"), amount(row, "gross_pay"));
          BigDecimal employer =
              yearOf(row).nic().employer(row.get("category"), amount(row, "gross_pay"));
          Map.of(
                  "expected_employee_nic",
                  employee,
                  "expected_employer_nic",
                  employer,
                  "expected_total_nic",
                  employee.add(employer))
              .forEach((column, actual) -> {
                if (!row.get(column).isEmpty()) {
                  assertThat(actual).as(column).isEqualByComparingTo(row.get(column));
                }
              });
        });
  }

  @Test
  void aYearIsAddedByAFile(@TempDir Path directory) throws IOException {
    YearMonth next = APRIL.plusYears(1);
    assertThatThrownBy(() -> years.of(next))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Add 2027-28.json");

    Files.writeString(directory.resolve("2027-28.json"), nextYear().replace("0.20", "0.10"));

    assertThat(new TaxYears(directory.toString()).of(next).paye("BR").onMonth1Basis(BigDecimal.TEN))
        .isEqualTo("1.00");
  }

  @ParameterizedTest
  @CsvSource({
    "0.20, 20, fraction",
    "37700, 937700, must rise",
    "flatCode, flat, flat",
    "2027-28, 2028-29, names the year",
    "primaryThreshold, pt, thresholds",
    "wales, england, Duplicate",
    "0.48, 48%, line 14"
  })
  void aFaultyFileIsNamedWithItsFault(
      String right, String wrong, String message, @TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("2027-28.json"), nextYear().replace(right, wrong));

    assertThatThrownBy(() -> new TaxYears(directory.toString()))
        .hasMessageContaining("2027-28.json")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"2027-28.JSON", "2027-28.json.txt"})
  void aMisnamedFileIsNotPassedOver(String name, @TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve(name), nextYear());

    assertThatThrownBy(() -> new TaxYears(directory.toString()))
        .hasMessageContainingAll(name, "must be called 2027-28.json.");
  }

  private static String nextYear() throws IOException {
    return new ClassPathResource("rates/2026-27.json")
        .getContentAsString(UTF_8)
        .replace("2026-27", "2027-28");
  }

  private TaxYear yearOf(CSVRecord row) {
    return years.of(YearMonth.parse(row.get("tax_year").substring(0, 4) + "-04"));
  }

  private static String place(CSVRecord row) {
    return String.join(
        " ", row.get("tax_year"), row.get("region"), row.get("sheet"), row.get("row"));
  }

  private static BigDecimal amount(CSVRecord row, String column) {
    return new BigDecimal(row.get(column));
  }
}
