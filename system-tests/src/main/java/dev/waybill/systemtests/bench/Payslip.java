package dev.waybill.systemtests.bench;

import dev.waybill.events.Event;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** The event of every trial: about 350 bytes of JSON, with values that follow from its number. */
@Event(name = Payslip.TYPE, aggregate = Payslip.AGGREGATE, key = "employeeId")
record Payslip(
    int number,
    String employeeId,
    String name,
    String email,
    String department,
    BigDecimal gross,
    BigDecimal tax,
    BigDecimal nic,
    BigDecimal net,
    String taxCode,
    int account,
    UUID reference,
    Instant issuedAt) {
  static final String TYPE = "Payslip";
  static final String AGGREGATE = "payslip";
  static final int EMPLOYEES = 100_000;

  private static final List<String> DEPARTMENTS =
      List.of("Customer Service", "Engineering", "Finance and Legal", "Logistics", "Marketing");

  static Payslip of(int number) {
    var random = new SplittableRandom(number);
    String given = word(random);
    String family = word(random);
    long gross = random.nextLong(120_000, 900_000);
    long tax = (gross - 104_750) / 5;
    long nic = (gross - 104_800) * 8 / 100;
    return new Payslip(
        number,
        employeeOf(number),
        given + " " + family,
        (given + "." + family).toLowerCase(Locale.ROOT) + "@payroll.example.com",
        DEPARTMENTS.get(random.nextInt(DEPARTMENTS.size())),
        BigDecimal.valueOf(gross, 2),
        BigDecimal.valueOf(tax, 2),
        BigDecimal.valueOf(nic, 2),
        BigDecimal.valueOf(gross - tax - nic, 2),
        random.nextInt(900, 1400) + "L",
        random.nextInt(10_000_000, 100_000_000),
        new UUID(random.nextLong(), random.nextLong()),
        Instant.ofEpochSecond(
            1_777_000_000L + random.nextInt(500_000), random.nextInt(999_999_999)));
  }

  static String employeeOf(int number) {
    return "E" + (1_000_000 + number % EMPLOYEES);
  }

  private static String word(RandomGenerator random) {
    var word = new StringBuilder().append((char) random.nextInt('A', 'Z' + 1));
    for (int left = random.nextInt(5, 14); left > 0; left--) {
      word.append((char) random.nextInt('a', 'z' + 1));
    }
    return word.toString();
  }
}
