package dev.waybill.systemtests.bench;

import static java.util.Objects.requireNonNull;

import dev.waybill.systemtests.harness.Stopwatch;
import dev.waybill.systemtests.harness.Wait;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.jdbc.core.JdbcTemplate;

/** A consumer's table, with one upsert for each event. A repeated event would show in its sums. */
final class Totals {
  private final JdbcTemplate jdbc;
  private final String table;
  private final String upsertOne;
  private final String upsertMany;
  private final AtomicInteger handled = new AtomicInteger();
  private final AtomicReference<Stopwatch> sinceFirst = new AtomicReference<>();

  Totals(JdbcTemplate jdbc, String table) {
    this.jdbc = jdbc;
    this.table = table;
    String upsert =
        """
        INSERT INTO %s AS t %%s
        ON CONFLICT (employee) DO UPDATE SET payslips = t.payslips + excluded.payslips, net = t.net + excluded.net
        """
            .formatted(table);
    upsertOne = upsert.formatted("VALUES (?, 1, ?)");
    upsertMany =
        upsert.formatted(
            "SELECT employee, count(*), sum(net) FROM unnest(?::text[], ?::numeric[]) e (employee,"
                + " net) GROUP BY 1");
    jdbc.execute(
        "CREATE TABLE " + table + " (employee text PRIMARY KEY, payslips integer, net numeric)");
  }

  void add(Payslip payslip) {
    count(1);
    jdbc.update(upsertOne, payslip.employeeId(), payslip.net());
  }

  void addAll(List<Payslip> payslips) {
    count(payslips.size());
    jdbc.update(
        upsertMany,
        payslips.stream().map(Payslip::employeeId).toArray(String[]::new),
        payslips.stream().map(Payslip::net).map(BigDecimal::toString).toArray(String[]::new));
  }

  /** Waits for the last commit, and returns the seconds since the first event was handled. */
  double await(Stage stage, int events) {
    String stored = "SELECT sum(payslips) FROM " + table;
    Wait.until(
        events + " events in " + table,
        Wait.PATIENCE.plus(Duration.ofSeconds(events / 200)),
        () -> handled.get() >= events && stage.database().number(stored) >= events);
    double seconds = requireNonNull(sinceFirst.get()).seconds();
    stage.expect(events, stored);
    return seconds;
  }

  private void count(int events) {
    if (handled.getAndAdd(events) == 0) {
      sinceFirst.set(new Stopwatch());
    }
  }
}
