package dev.waybill.consumers.finance;

import dev.waybill.consumers.support.Columns;
import dev.waybill.consumers.support.Money;
import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.inbox.Handler;
import dev.waybill.inbox.NotRetryableException;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollClosed;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps sums only: no employee's pay is stored here, and the inbox alone prevents doubling. */
@Component
@Order(2)
class FinanceConsumer implements PayrollConsumer {
  private static final String NAME = "finance";

  // Rows are locked in order, so that two instances cannot deadlock.
  private static final String BOOK =
      """
      INSERT INTO finance.department_total AS t
      SELECT * FROM unnest(?::date[], ?::text[], ?::integer[], ?::numeric[], ?::numeric[],
                           ?::numeric[], ?::numeric[], ?::numeric[], ?::numeric[], ?::numeric[])
      ORDER BY 1, 2
      ON CONFLICT (month, department) DO UPDATE SET
        payslips = t.payslips + excluded.payslips,
        gross = t.gross + excluded.gross,
        tax = t.tax + excluded.tax,
        employee_nic = t.employee_nic + excluded.employee_nic,
        employer_nic = t.employer_nic + excluded.employer_nic,
        expenses = t.expenses + excluded.expenses,
        recovered = t.recovered + excluded.recovered,
        net = t.net + excluded.net
      """;

  private static final String CLOSE =
      """
      INSERT INTO finance.control_total
      SELECT * FROM unnest(?::date[], ?::integer[], ?::numeric[], ?::numeric[], ?::numeric[],
                           ?::numeric[], ?::numeric[], ?::numeric[], ?::numeric[])
      """;

  private record Centre(YearMonth month, String department) {}

  private record Booking(Centre centre, int payslips, Amounts amounts) {
    Booking plus(Booking other) {
      return new Booking(centre, payslips + other.payslips, amounts.plus(other.amounts));
    }
  }

  private final JdbcClient jdbc;

  FinanceConsumer(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String purpose() {
    return "A balanced journal by department, checked against payroll’s control totals.";
  }

  @Handler(consumer = NAME)
  void onIssued(List<PaySlipIssued> payslips) {
    var bookings = new HashMap<Centre, Booking>();
    for (PaySlipIssued payslip : payslips) {
      Amounts amounts = Money.exact(payslip.amounts());
      if (!Account.balance(amounts)) {
        throw new NotRetryableException("The payslip's net pay does not follow from its parts");
      }
      var centre = new Centre(payslip.month(), payslip.department());
      bookings.merge(centre, new Booking(centre, 1, amounts), Booking::plus);
    }
    var columns =
        Columns.of(bookings.values())
            .month(booking -> booking.centre().month())
            .add(booking -> booking.centre().department())
            .add(Booking::payslips);
    jdbc.sql(BOOK).params(withAmounts(columns, Booking::amounts)).update();
  }

  @Handler(consumer = NAME)
  void onClosed(List<PayrollClosed> months) {
    var columns = Columns.of(months).month(PayrollClosed::month).add(PayrollClosed::payslips);
    try {
      jdbc.sql(CLOSE).params(withAmounts(columns, PayrollClosed::totals)).update();
    } catch (DuplicateKeyException second) {
      throw new NotRetryableException("The month has already been closed");
    }
  }

  private static <T> List<Object> withAmounts(Columns<T> columns, Function<T, Amounts> amounts) {
    return columns
        .money(amounts.andThen(Amounts::gross))
        .money(amounts.andThen(Amounts::tax))
        .money(amounts.andThen(Amounts::employeeNic))
        .money(amounts.andThen(Amounts::employerNic))
        .money(amounts.andThen(Amounts::expenses))
        .money(amounts.andThen(Amounts::recovered))
        .money(amounts.andThen(Amounts::net))
        .arrays();
  }
}
