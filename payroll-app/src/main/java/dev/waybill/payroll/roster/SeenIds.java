package dev.waybill.payroll.roster;

import dev.waybill.payroll.common.Fault;
import dev.waybill.payroll.sql.BulkWriter;
import dev.waybill.payroll.workforce.domain.EmployeeIds;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Finds repeated ids in a temporary table, as two million would not fit a small heap. */
@Repository
class SeenIds {
  private final JdbcClient jdbc;
  private final BulkWriter bulk;

  SeenIds(JdbcClient jdbc, BulkWriter bulk) {
    this.jdbc = jdbc;
    this.bulk = bulk;
  }

  void begin() {
    jdbc.sql(
            "create temporary table seen_id (employee_id text collate \"C\", line bigint) on commit"
                + " drop")
        .update();
  }

  void add(List<RosterRow> rows) {
    bulk.copy(
        "seen_id",
        rows,
        row -> new Object[] {EmployeeIds.withoutZeros(row.employeeId()), row.line()});
  }

  List<Fault> repeats() {
    return jdbc.sql(
            """
            select line, earlier
            from (select line, lag(line) over (partition by employee_id order by line) earlier from seen_id) lines
            where earlier is not null order by line limit ?
            """)
        .param(RosterFaults.MOST)
        .query((row, _) ->
            new Fault(
                row.getLong(1),
                RosterColumn.EMPLOYEE_ID.heading(),
                "is also on line " + row.getLong(2) + ", leading zeros aside"))
        .list();
  }
}
