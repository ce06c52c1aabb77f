package dev.waybill.test;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.springframework.jdbc.core.JdbcTemplate;

/** Waits on what the relay and the consumers record in the database. */
final class Deliveries {
  private static final Duration BETWEEN_POLLS = Duration.ofMillis(25);

  /** One snapshot, so an event that a handler publishes shows up as its cause leaves the list. */
  private static final String UNDELIVERED =
      """
      SELECT format('%s %s has not reached %s', e.type, e.id, coalesce(s.consumer, 'Kafka')) || coalesce(
        (SELECT ' (' || concat_ws(': ', h.status, h.cause) || ')' FROM waybill.held h
         WHERE h.event_id = e.id AND h.owner IN ('relay', s.consumer) LIMIT 1), '')
      FROM waybill.event e LEFT JOIN waybill.subscription s ON s.event_type = e.type
      WHERE e.seq > ?
        AND NOT EXISTS (SELECT FROM waybill.discarded_event d WHERE d.event_id = e.id AND d.owner IN ('relay', s.consumer))
        AND CASE WHEN s.consumer IS NULL THEN e.status <> 'sent' ELSE NOT EXISTS (
          SELECT FROM waybill.processed_event p WHERE p.consumer = s.consumer AND p.event_id = e.id) END
      LIMIT 10
      """;

  private static final String PARKED =
      """
      SELECT format('%s parked %s %s: %s', h.owner, h.type, h.event_id, h.cause)
      FROM waybill.held h
      WHERE h.status = 'parked' AND h.event_id IN (SELECT id FROM waybill.event WHERE seq > ?)
      LIMIT 10
      """;

  private static final String REWOUND =
      """
      SELECT format('%s has not read %s-%s again', consumer, topic, partition)
      FROM waybill.consumer_offset WHERE next_offset < furthest
      """;

  private final JdbcTemplate jdbc;
  private final Duration timeout;

  Deliveries(DataSource dataSource, Duration timeout) {
    jdbc = new JdbcTemplate(dataSource);
    this.timeout = timeout;
  }

  void awaitAllAfter(long row) {
    awaitNone(() -> {
      List<String> parked = lines(PARKED, row);
      if (!parked.isEmpty()) {
        throw failure("Expected every event to be delivered, but:", parked);
      }
      return lines(UNDELIVERED, row);
    });
  }

  /** The consumers take their place from this table, and read on from wherever it says. */
  void redeliverAll() {
    // In the order in which the consumers lock these rows.
    jdbc.update(
        """
        UPDATE waybill.consumer_offset SET next_offset = 0 WHERE (consumer, topic, partition) IN (
          SELECT consumer, topic, partition FROM waybill.consumer_offset ORDER BY 1, 2, 3 FOR UPDATE)
        """);
    awaitNone(() -> lines(REWOUND));
  }

  private void awaitNone(Supplier<List<String>> outstanding) {
    try {
      Awaitility.await()
          .pollInSameThread()
          .pollDelay(Duration.ZERO)
          .pollInterval(BETWEEN_POLLS)
          .dontCatchUncaughtExceptions()
          .atMost(timeout)
          .until(() -> outstanding.get().isEmpty());
    } catch (ConditionTimeoutException _) {
      throw failure(
          "Expected delivery within " + timeout.toSeconds() + " s (waybill.test.timeout), but:",
          outstanding.get());
    }
  }

  private List<String> lines(String sql, Object... arguments) {
    return jdbc.query(sql, (row, _) -> row.getString(1), arguments);
  }

  private static AssertionError failure(String expectation, List<String> facts) {
    return new AssertionError(expectation + "\n  " + String.join("\n  ", facts));
  }
}
