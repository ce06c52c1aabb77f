package dev.waybill.consumers.attendance;

import dev.waybill.consumers.support.Reports;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class Locks {
  private final JdbcClient jdbc;
  private final Reports reports;

  Locks(JdbcClient jdbc, Reports reports) {
    this.jdbc = jdbc;
    this.reports = reports;
  }

  void add(LockChange change) {
    jdbc.sql("INSERT INTO attendance.lock_change VALUES (?, ?, ?, ?, ?, ?, ?)")
        .params(change.month().atDay(1), change.step(), change.locked(), change.revision())
        .param(change.changedBy())
        .param(change.reason())
        .param(change.changedAt().atOffset(ZoneOffset.UTC))
        .update();
  }

  /** Each month's present state, newest month first. */
  List<LockChange> months() {
    return reports.list(
        LockChange.class, "SELECT * FROM attendance.month_lock ORDER BY month DESC");
  }

  MonthLock of(YearMonth month) {
    List<LockChange> history =
        reports.list(
            LockChange.class,
            "SELECT * FROM attendance.lock_change WHERE month = ? ORDER BY step DESC",
            month);
    return new MonthLock(month, !history.isEmpty() && history.getFirst().locked(), history);
  }

  /** A month that was never frozen is not locked. The history is newest first. */
  record MonthLock(YearMonth month, boolean locked, List<LockChange> history) {}
}
