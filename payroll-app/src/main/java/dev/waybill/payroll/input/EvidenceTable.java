package dev.waybill.payroll.input;

import dev.waybill.payroll.common.IdRange;
import dev.waybill.payroll.common.Page;
import dev.waybill.payroll.sql.BulkWriter;
import dev.waybill.payroll.workforce.domain.InputKind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@Repository
public class EvidenceTable {
  private static final String COLUMNS =
      "event_id, entered_by, kind, employee_id, input_id, version, outcome, detail, affects_from";

  /** A rejection stops mattering once a version at least as new has been applied after it. */
  private static final String STILL_REJECTED =
      """
      outcome = 'REJECTED' and not exists (
        select from payroll.input_evidence later
        where (later.employee_id, later.kind, later.input_id) = (evidence.employee_id, evidence.kind, evidence.input_id)
          and later.outcome = 'APPLIED' and later.version >= evidence.version and later.id > evidence.id)
      """;

  public record Entry(long id, Instant receivedAt, Evidence evidence) {}

  private final JdbcClient jdbc;
  private final BulkWriter bulk;
  private final InputClock clock;

  EvidenceTable(JdbcClient jdbc, BulkWriter bulk, InputClock clock) {
    this.jdbc = jdbc;
    this.bulk = bulk;
    this.clock = clock;
  }

  /** Records evidence at the tick after the one that {@link InputClock#hold} returned. */
  public void add(long heldTick, List<Evidence> evidence) {
    long tick = heldTick + 1;
    bulk.copy(
        "payroll.input_evidence (tick, " + COLUMNS + ")",
        evidence,
        each ->
            new @Nullable Object[] {
              tick,
              each.source().eventId(),
              each.source().enteredBy(),
              each.kind(),
              each.employeeId(),
              each.inputId(),
              each.version(),
              each.outcome(),
              each.detail(),
              each.affectsFrom()
            });
    long events = evidence.stream().filter(each -> each.source().eventId() != null).count();
    if (events > 0) {
      jdbc.sql(
              """
              insert into payroll.event_count (received) values (?)
              on conflict (one) do update set received = event_count.received + excluded.received
              """)
          .param(events)
          .update();
    }
    evidence.stream()
        .map(Evidence::affectsFrom)
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .ifPresent(date -> clock.note(tick, date));
  }

  /**
   * For each employee whose pay up to a month has changed since a tick, the first month touched.
   */
  public Map<String, YearMonth> lateChanges(IdRange employees, long tick, YearMonth upTo) {
    if (!clock.changedSince(tick, upTo)) {
      return Map.of();
    }
    return jdbc
        .sql(
            """
            select employee_id, min(affects_from) from payroll.input_evidence
            where employee_id > ? and employee_id <= ? and tick > ? and affects_from <= ?
            group by employee_id
            """)
        .params(employees.after(), employees.last(), tick, upTo.atEndOfMonth())
        .query((row, _) ->
            Map.entry(row.getString(1), YearMonth.from(row.getObject(2, LocalDate.class))))
        .list()
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /**
   * The evidence of an event id or an employee id, or all of it for an empty text. Newest first.
   */
  public Page<Entry> lookUp(String id, Page.Request page) {
    if (id.isBlank()) {
      return newest("true", Map.of(), page);
    }
    Map<String, String> params = Map.of("id", id.strip());
    return id.strip().matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
        ? newest("(employee_id = :id or event_id = cast(:id as uuid))", params, page)
        : newest("employee_id = :id", params, page);
  }

  public Page<Entry> rejected(Page.Request page) {
    return newest(STILL_REJECTED, Map.of(), page);
  }

  public long countRejected() {
    return jdbc.sql("select count(*) from payroll.input_evidence evidence where " + STILL_REJECTED)
        .query(Long.class)
        .single();
  }

  public long countEvents() {
    return jdbc.sql("select received from payroll.event_count")
        .query(Long.class)
        .optional()
        .orElse(0L);
  }

  private Page<Entry> newest(String condition, Map<String, ?> params, Page.Request page) {
    return page.of(
        jdbc.sql(
                "select "
                    + COLUMNS
                    + ", id, received_at from payroll.input_evidence evidence where id < :before"
                    + " and "
                    + condition
                    + " order by id desc limit :rows")
            .params(params)
            .param("before", page.afterNumber(Long.MAX_VALUE))
            .param("rows", page.rowsToFetch())
            .query(EvidenceTable::read)
            .list(),
        Entry::id);
  }

  private static Entry read(ResultSet row, int number) throws SQLException {
    return new Entry(
        row.getLong("id"),
        row.getTimestamp("received_at").toInstant(),
        new Evidence(
            new Evidence.Source(row.getObject(1, UUID.class), row.getString(2)),
            InputKind.valueOf(row.getString(3)),
            row.getString(4),
            row.getString(5),
            row.getLong(6),
            Evidence.Outcome.valueOf(row.getString(7)),
            row.getString(8),
            row.getObject(9, LocalDate.class)));
  }
}
