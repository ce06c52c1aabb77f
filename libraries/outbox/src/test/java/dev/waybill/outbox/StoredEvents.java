package dev.waybill.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.JsonEventSerializer;
import dev.waybill.outbox.shop.Noted;
import dev.waybill.store.Message;
import dev.waybill.store.OutboxRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The outbox table, as the records that the relay makes of it. */
record StoredEvents(DataSource dataSource) {
  private static final JsonEventSerializer JSON = new JsonEventSerializer();

  List<OutboxRow> rows() {
    return new JdbcTemplate(dataSource)
        .query("SELECT * FROM waybill.outbox ORDER BY seq", (row, _) -> OutboxRow.read(row));
  }

  List<Message> messages() {
    return rows().stream().flatMap(row -> row.messages().stream()).toList();
  }

  List<String> notes() {
    return messages().stream()
        .map(message -> JSON.deserialize(message.value(), Noted.class).note())
        .toList();
  }

  List<Map<String, String>> headers() {
    return messages().stream().map(StoredEvents::headersOf).toList();
  }

  private static Map<String, String> headersOf(Message message) {
    Map<String, String> headers = new HashMap<>();
    message
        .headers()
        .forEach(header -> headers.put(header.name(), new String(header.value(), UTF_8)));
    return headers;
  }
}
