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
import java.util.function.Function;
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

  private record Details(
      LocalDate from, LocalDate to, BigDecimal quantity, BigDecimal multiplier, boolean paid) {
    static final Details NONE = on(Checks.EARLIEST_DATE, BigDecimal.ZERO, BigDecimal.ONE);

    static Details on(LocalDate date, BigDecimal quantity, BigDecimal multiplier) {
      return new Details(date, date, quantity, multiplier, true);
    }
  }

  public static PayInput of(AttendanceRecorded given) {
    BigDecimal hours = given.overtimeHours();
    return of(
        InputKind.OVERTIME,
        given.employeeId(),
        "entryId",
        given.entryId(),
        given.version(),
        given.status(),
        checks -> {
          LocalDate date = checks.date("date", given.date());
          return hours != null && hours.signum() == 0
              ? Details.on(date, BigDecimal.ZERO, BigDecimal.ONE)
              : Details.on(
                  date,
                  checks.quantity("overtimeHours", hours, HOURS_IN_A_MONTH),
                  checks.quantity("multiplier", given.multiplier(), 10));
        });
  }

  public static PayInput of(LeaveRecorded given) {
    return of(
        InputKind.LEAVE,
        given.employeeId(),
        "leaveId",
        given.leaveId(),
        given.version(),
        given.status(),
        checks -> {
          LocalDate from = checks.date("from", given.from());
          LocalDate to = checks.date("to", given.to());
          checks.that(!to.isBefore(from), "to", "is before the first day");
          return new Details(
              from, to, given.halfDay() ? HALF : BigDecimal.ONE, BigDecimal.ONE, given.paid());
        });
  }

  public static PayInput of(ExpenseClaimed given) {
    return of(
        InputKind.EXPENSE,
        given.employeeId(),
        "claimId",
        given.claimId(),
        given.version(),
        given.status(),
        checks ->
            Details.on(
                checks.date("date", given.date()),
                checks.money("amount", given.amount()),
                BigDecimal.ONE));
  }

  /**
   * Only an approved version needs sound details. Rejecting any other would leave an earlier,
   * approved one to be paid.
   */
  private static PayInput of(
      InputKind kind,
      String employeeId,
      String idField,
      String inputId,
      long version,
      Approval given,
      Function<Checks, Details> read) {
    Checks checks = new Checks();
    String employee = checks.id("employeeId", employeeId);
    String id = checks.id(idField, inputId);
    Approval status = checks.present("status", given, Approval.APPROVED);
    Checks ofDetails = status == Approval.APPROVED ? checks : new Checks();
    Details stated = read.apply(ofDetails);
    Details details = ofDetails.sound() ? stated : Details.NONE;
    return checks.passed(
        new PayInput(
            employee,
            kind,
            id,
            version,
            status,
            details.from(),
            details.to(),
            details.quantity(),
            details.multiplier(),
            details.paid()));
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
    return status == Approval.APPROVED
        && quantity.signum() > 0
        && !(kind == InputKind.LEAVE && paid);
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
    return (from.equals(Checks.EARLIEST_DATE) ? "No details" : what)
        + ", "
        + status.name().toLowerCase(Locale.ROOT);
  }
}
