package dev.waybill.payroll.audit;

import dev.waybill.payroll.common.Page;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Repository
public class AuditTrail {
  public record Action(long id, Instant at, String by, @Nullable YearMonth month, String action) {}

  private final JdbcClient jdbc;

  AuditTrail(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Joins the transaction of the action, so that the trail holds exactly what happened. */
  @Transactional(propagation = Propagation.MANDATORY)
  public void add(String user, @Nullable YearMonth month, String action) {
    jdbc.sql("insert into payroll.audit (done_by, month, action) values (?, ?, ?)")
        .param(user)
        .param(firstDay(month))
        .param(action)
        .update();
  }

  /** Newest first, for one month or for everything. */
  public Page<Action> list(@Nullable YearMonth month, Page.Request page) {
    return page.of(
        jdbc.sql(
                """
                select id, done_at, done_by, month, action from payroll.audit
                where id < :before and (cast(:month as date) is null or month = :month)
                order by id desc limit :rows
                """)
            .param("before", page.afterNumber(Long.MAX_VALUE))
            .param("month", firstDay(month))
            .param("rows", page.rowsToFetch())
            .query(AuditTrail::read)
            .list(),
        Action::id);
  }

  private static @Nullable LocalDate firstDay(@Nullable YearMonth month) {
    return month == null ? null : month.atDay(1);
  }

  private static Action read(ResultSet row, int number) throws SQLException {
    LocalDate month = row.getObject(4, LocalDate.class);
    return new Action(
        row.getLong(1),
        row.getTimestamp(2).toInstant(),
        row.getString(3),
        month == null ? null : YearMonth.from(month),
        row.getString(5));
  }
}
