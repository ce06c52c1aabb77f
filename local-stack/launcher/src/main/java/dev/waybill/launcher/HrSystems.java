package dev.waybill.launcher;

import dev.waybill.events.EventIds;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.EventType;
import dev.waybill.events.EventTypes;
import dev.waybill.events.HeaderNames;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Stands in for the systems that tell payroll about raises, overtime, leave and expenses. */
final class HrSystems {
  private static final String CORRELATION_PREFIX = "demo-inputs-";

  private final EventTypes types = new EventTypes();
  private final EventSerializer json = new JsonEventSerializer();
  private final Database database;

  HrSystems(Database database) {
    this.database = database;
  }

  /** Publishes a month's events in one transaction, unless an earlier demo did. */
  void publishOnce(int employees, YearMonth month) throws SQLException {
    if (published(month.toString()) > 0) {
      return;
    }
    Map<String, String> headers = Map.of(HeaderNames.CORRELATION_ID, CORRELATION_PREFIX + month);
    List<OutboxEvent> events =
        IntStream.rangeClosed(1, employees)
            .boxed()
            .flatMap(number -> Workforce.inputs(number, month).stream())
            .map(event -> serialize(event, headers))
            .toList();
    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);
      OutboxTable.append(connection, events);
      connection.commit();
    }
  }

  long publishedInAllMonths() throws SQLException {
    return published("%");
  }

  private long published(String monthPattern) throws SQLException {
    return database.count(
        "SELECT sum(event_count) FROM waybill.outbox WHERE headers ->> 'ce_correlationid' LIKE ?",
        CORRELATION_PREFIX + monthPattern);
  }

  private OutboxEvent serialize(Object event, Map<String, String> headers) {
    EventType type = types.typeOf(event.getClass());
    return new OutboxEvent(
        EventIds.rising().next(),
        type.aggregate(),
        types.keyOf(event),
        type.name(),
        json.serialize(event),
        true,
        headers);
  }
}
