package dev.waybill.systemtests.payroll;

import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * What HR systems might send: revised, late, duplicated and shuffled. One seed gives one history.
 */
final class RandomInputs {
  private final Random random;
  private final YearMonth first;
  private final List<List<Object>> arrivals;

  RandomInputs(long seed, YearMonth first, int months, int employees) {
    this.random = new Random(seed);
    this.first = first;
    arrivals = Stream.<List<Object>>generate(ArrayList::new).limit(months).toList();
    for (int employee = 0; employee < employees; employee++) {
      career("E" + employee);
    }
    arrivals.forEach(inputs -> Collections.shuffle(inputs, random));
  }

  /** The inputs that arrive before the month with this index is frozen. */
  List<Object> arrivingIn(int month) {
    return arrivals.get(month);
  }

  private void career(String id) {
    int joins = oneIn(4) ? random.nextInt(arrivals.size() / 2) : 0;
    int leaves = oneIn(5) ? joins + 1 + random.nextInt(arrivals.size() / 2) : arrivals.size();
    LocalDate start = joins == 0 ? first.atDay(1) : dayIn(joins);
    LocalDate end = leaves < arrivals.size() ? dayIn(leaves) : null;
    String email = oneIn(6) ? null : id + "@example.test";
    for (int month = joins; month < arrivals.size() && month <= leaves; month++) {
      LocalDate day = dayIn(month);
      String subject = "S" + month;
      if (month == joins || oneIn(8)) {
        LocalDate from = month == joins ? start : day;
        send(month, version -> terms(id, version, from, start, end, email));
      }
      // Two in a month can overlap, and one can run into the next month.
      for (int n = random.nextInt(4); n >= 2; n--) {
        String leaveId = subject + "-" + n;
        send(
            month,
            version ->
                new LeaveRecorded(
                    id,
                    leaveId,
                    version,
                    status(),
                    day,
                    day.plusDays(random.nextInt(oneIn(8) ? 40 : 4)),
                    oneIn(3),
                    oneIn(4)));
      }
      if (oneIn(3)) {
        BigDecimal multiplier = new BigDecimal(any("1", "1.5", "2"));
        send(
            month,
            version ->
                new AttendanceRecorded(
                    id, subject, version, status(), day, hundredths(25, 1_200), multiplier));
      }
      if (oneIn(4)) {
        send(
            month,
            version ->
                new ExpenseClaimed(id, subject, version, status(), day, hundredths(1, 50_000)));
      }
    }
  }

  private EmployeeChanged terms(
      String id, long version, LocalDate from, LocalDate start, LocalDate end, String email) {
    return new EmployeeChanged(
        id,
        version,
        from,
        "Name of " + id,
        any("Operations", "Sales", "Legal", null),
        hundredths(900_000, 16_000_000),
        new BigDecimal(any("20", "37.5", "40")),
        any("1257L", "1257L", "S1257L", "BR", "K475", "0T"),
        oneIn(8),
        any("A", "A", "C", "M"),
        start,
        end,
        email,
        "123456",
        "00012345");
  }

  /** Each version, and each copy of it, is delayed by itself, so a stale one may come last. */
  private void send(int month, LongFunction<Object> versions) {
    for (int version = oneIn(3) ? 2 + random.nextInt(2) : 1; version > 0; version--) {
      Object input = versions.apply(version);
      for (int copies = oneIn(4) ? 2 : 1; copies > 0; copies--) {
        int arrival = month + (oneIn(3) ? 1 + random.nextInt(3) : 0);
        arrivals.get(Math.min(arrival, arrivals.size() - 1)).add(input);
      }
    }
  }

  private Approval status() {
    return oneIn(3) ? any(Approval.values()) : Approval.APPROVED;
  }

  private LocalDate dayIn(int index) {
    YearMonth month = first.plusMonths(index);
    return month.atDay(1 + random.nextInt(month.lengthOfMonth()));
  }

  private BigDecimal hundredths(int least, int most) {
    return BigDecimal.valueOf(random.nextInt(least, most), 2);
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }
}
