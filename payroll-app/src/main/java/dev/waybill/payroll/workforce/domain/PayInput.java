package dev.waybill.payroll.workforce.domain;

import dev.waybill.payroll.common.Checks;
import dev.waybill.payroll.common.Refusal;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Overtime, leave or an expense claim.
 *
 * @param quantity hours of overtime, days of leave on each date, or pounds claimed
 * @param multiplier of the hourly rate; 1 except for overtime
 * @param paid false only for unpaid leave
 */
public record PayInput(
    String employeeId,
    InputKind kind,
    String inputId,
    long version,
    Approval status,
    LocalDate from,
    LocalDate to,
    BigDecimal quantity,
    BigDecimal multiplier,
    boolean paid)
    implements Versioned<PayInput> {
  /** Starts the id of an input that no other system owns. */
  public static final String BY_HAND = "by-hand-";

  private static final BigDecimal HALF = new BigDecimal("0.5");
  private static final int HOURS_IN_A_MONTH = 31 * 24;

  public static PayInput of(AttendanceRecorded given) {
    Checks checks = new Checks();
    LocalDate date = checks.date("date", given.date());
    return checks.passed(
        new PayInput(
            checks.id("employeeId", given.employeeId()),
            InputKind.OVERTIME,
            checks.id("entryId", given.entryId()),
            given.version(),
            status(checks, given.status()),
            date,
            date,
            checks.quantity("overtimeHours", given.overtimeHours(), HOURS_IN_A_MONTH),
            checks.quantity("multiplier", given.multiplier(), 10),
            true));
  }

  public static PayInput of(LeaveRecorded given) {
    Checks checks = new Checks();
    LocalDate from = checks.date("from", given.from());
    LocalDate to = checks.date("to", given.to());
    checks.that(!to.isBefore(from), "to", "is before the first day");
    return checks.passed(
        new PayInput(
            checks.id("employeeId", given.employeeId()),
            InputKind.LEAVE,
            checks.id("leaveId", given.leaveId()),
            given.version(),
            status(checks, given.status()),
            from,
            to,
            given.halfDay() ? HALF : BigDecimal.ONE,
            BigDecimal.ONE,
            given.paid()));
  }

  public static PayInput of(ExpenseClaimed given) {
    Checks checks = new Checks();
    LocalDate date = checks.date("date", given.date());
    return checks.passed(
        new PayInput(
            checks.id("employeeId", given.employeeId()),
            InputKind.EXPENSE,
            checks.id("claimId", given.claimId()),
            given.version(),
            status(checks, given.status()),
            date,
            date,
            checks.money("amount", given.amount()),
            BigDecimal.ONE,
            true));
  }

  public boolean enteredByHand() {
    return inputId.startsWith(BY_HAND);
  }

  public PayInput cancelled() {
    if (!enteredByHand()) {
      throw new Refusal("This input must be cancelled in the system that sent it.");
    }
    return new PayInput(
        employeeId,
        kind,
        inputId,
        version + 1,
        Approval.CANCELLED,
        from,
        to,
        quantity,
        multiplier,
        paid);
  }

  public boolean affectsPay() {
    return status == Approval.APPROVED && !(kind == InputKind.LEAVE && paid);
  }

  public boolean covers(LocalDate date) {
    return !date.isBefore(from) && !date.isAfter(to);
  }

  @Override
  public @Nullable LocalDate affectsPayFrom(Collection<PayInput> known) {
    return Stream.concat(
            Stream.of(this),
            known.stream().filter(other -> other.kind == kind && other.inputId.equals(inputId)))
        .filter(PayInput::affectsPay)
        .map(PayInput::from)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  @Override
  public String summary() {
    String what =
        switch (kind) {
          case OVERTIME -> quantity + " hours at " + multiplier + "× on " + from;
          case LEAVE ->
              (paid ? "Paid " : "Unpaid ")
                  + (quantity.compareTo(HALF) == 0 ? "half days, " : "days, ")
                  + from
                  + " to "
                  + to;
          default -> "£" + quantity + " on " + from;
        };
    return what + ", " + status.name().toLowerCase(Locale.ROOT);
  }

  private static Approval status(Checks checks, Approval given) {
    return checks.present("status", given, Approval.PENDING);
  }
}
