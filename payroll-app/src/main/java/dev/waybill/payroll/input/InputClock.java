package dev.waybill.payroll.input;

import java.time.LocalDate;
import java.time.YearMonth;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Numbers the transactions that change pay, in commit order, so that a run can tell exactly what
 * has changed since it was calculated.
 */
@Repository
public class InputClock {
  private final JdbcClient jdbc;

  InputClock(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /**
   * Waits for any change in progress, keeps all others out until the caller's transaction ends, and
   * returns the last tick. Call it before locking a run.
   */
  @Transactional(propagation = Propagation.MANDATORY)
  public long hold() {
    jdbc.sql("select pg_advisory_xact_lock(hashtext('payroll.input_change'))").query().singleRow();
    return jdbc.sql("select coalesce(max(tick), 0) from payroll.input_change")
        .query(Long.class)
        .single();
  }

  public boolean changedSince(long tick, YearMonth upTo) {
    return jdbc.sql(
            "select exists (select from payroll.input_change where tick > ? and affects_from <= ?)")
        .params(tick, upTo.atEndOfMonth())
        .query(Boolean.class)
        .single();
  }

  void note(long tick, LocalDate affectsFrom) {
    jdbc.sql(
            """
            insert into payroll.input_change values (?, ?)
            on conflict (tick) do update set affects_from = least(input_change.affects_from, excluded.affects_from)
            """)
        .params(tick, affectsFrom)
        .update();
  }
}
