package dev.waybill.launcher;

import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Made-up employees and their months. The same number and month always give the same result. */
final class Workforce {
  static final int MAX_EMPLOYEES = 1_000_000;

  /** Each mail becomes a file, and nobody wants a million of those. */
  static final int EMPLOYEES_WITH_EMAIL = 1_000;

  private static final List<String> FIRST_NAMES =
      List.of(
          "Ada", "Amir", "Bea", "Callum", "Chloë", "Dev", "Elin", "Femi", "Grace", "Huw", "Isla",
          "Jun", "Maya", "Niamh", "Oscar", "Tom");
  private static final List<String> LAST_NAMES =
      List.of(
          "Ahmed",
          "Brown",
          "Campbell",
          "Davies",
          "Evans",
          "Kaur",
          "Lewis",
          "MacLeod",
          "Nowak",
          "O'Neill",
          "Okafor",
          "Patel",
          "Wong");
  private static final List<String> DEPARTMENTS =
      List.of("Engineering", "Finance", "Logistics", "Operations", "People", "Sales", "Support");
  private static final List<String> OTHER_TAX_CODES =
      List.of("S1257L", "C1257L", "1100L", "BR", "K120", "0T");

  private Workforce() {}

  /** Writes the employees with numbers from {@code first} to {@code last}. */
  static void writeRoster(int first, int last, Writer csv) throws IOException {
    csv.write(
        "employee_id,name,department,annual_salary,tax_code,email,sort_code,account_number\n");
    for (int number = first; number <= last; number++) {
      Person person = Person.numbered(number);
      csv.write(
          String.join(
                  ",",
                  person.id(),
                  person.name(),
                  person.department(),
                  Integer.toString(person.salary()),
                  person.taxCode(),
                  person.email(),
                  person.sortCode(),
                  person.accountNumber())
              + "\n");
    }
  }

  /**
   * The events that other systems send about an employee in a month. They take turns by number, so
   * that any hundred employees have every kind.
   */
  static List<Object> inputs(int number, YearMonth month) {
    int monthNumber = month.getYear() * 12 + month.getMonthValue();
    int turn = (number + 7 * monthNumber) % 100;
    if (turn >= 10) {
      return List.of();
    }
    var random = new SplittableRandom(((long) monthNumber << 32) + number);
    Person person = Person.numbered(number);
    String id = person.id();
    String reference = id + "-" + month;
    LocalDate day = month.atDay(random.nextInt(2, 26));
    var events = new ArrayList<Object>();
    switch (turn) {
      case 0 -> events.add(person.raise(day));
      case 1, 2, 3 ->
          events.add(
              new AttendanceRecorded(
                  id,
                  reference,
                  1,
                  Approval.APPROVED,
                  day,
                  BigDecimal.valueOf(random.nextInt(1, 7)),
                  new BigDecimal("1.5")));
      case 4, 5, 6 ->
          events.add(
              new LeaveRecorded(
                  id,
                  reference,
                  1,
                  Approval.APPROVED,
                  day,
                  day.plusDays(random.nextInt(3)),
                  false,
                  turn == 4));
      default -> {
        var amount = BigDecimal.valueOf(random.nextInt(500, 25_000), 2);
        Approval decision = turn == 9 ? Approval.REJECTED : Approval.APPROVED;
        events.add(new ExpenseClaimed(id, reference, 1, Approval.PENDING, day, amount));
        events.add(new ExpenseClaimed(id, reference, 2, decision, day, amount));
      }
    }
    return List.copyOf(events);
  }

  private record Person(
      String id,
      String name,
      String department,
      int salary,
      String taxCode,
      String email,
      String sortCode,
      String accountNumber) {

    static Person numbered(int number) {
      var random = new SplittableRandom(number);
      String id = "G" + Integer.toString(10_000_000 + number).substring(1);
      return new Person(
          id,
          pick(FIRST_NAMES, random) + " " + pick(LAST_NAMES, random),
          pick(DEPARTMENTS, random),
          24_000 + 50 * (int) (2_400 * Math.pow(random.nextDouble(), 4)),
          random.nextInt(8) == 0 ? pick(OTHER_TAX_CODES, random) : "1257L",
          number <= EMPLOYEES_WITH_EMAIL ? id + "@example.com" : "",
          "000000",
          Integer.toString(10_000_000 + number));
    }

    EmployeeChanged raise(LocalDate from) {
      return new EmployeeChanged(
          id,
          1,
          from,
          name,
          department,
          BigDecimal.valueOf(salary + salary / 20),
          null,
          taxCode,
          null,
          null,
          null,
          null,
          email.isEmpty() ? null : email,
          sortCode,
          accountNumber);
    }

    private static String pick(List<String> choices, SplittableRandom random) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
