package dev.waybill.outbox;

import dev.waybill.events.DataSchema;
import dev.waybill.events.EventCodec;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.EventType;
import dev.waybill.events.HeaderNames;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.events.Topics;
import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;

/** Serializes events, refuses those that Kafka would, and writes the rest to the outbox table. */
final class TableDispatcher implements EventDispatcher {
  private static final int BYTES_PER_WRITE = 4 << 20;

  private final DataSource dataSource;
  private final EventCodec codec;
  private final EventSerializer serializer;
  private final Topics topics;
  private final SizeLimit sizeLimit;
  private final Set<String> namesWithLegalTopics = ConcurrentHashMap.newKeySet();

  TableDispatcher(
      DataSource dataSource,
      EventCodec codec,
      EventSerializer serializer,
      Topics topics,
      SizeLimit sizeLimit) {
    this.dataSource = dataSource;
    this.codec = codec;
    this.serializer = serializer;
    this.topics = topics;
    this.sizeLimit = sizeLimit;
  }

  @Override
  public void dispatch(List<OutgoingEvent> events) {
    List<OutboxEvent> rows = new ArrayList<>();
    long bytes = 0;
    OutgoingEvent previous = null;
    Map<String, String> headers = Map.of();
    for (OutgoingEvent event : events) {
      EventType type = event.type();
      if (previous == null
          || !previous.type().equals(type)
          || !previous.headers().equals(event.headers())) {
        requireLegalTopic(type.name());
        headers = storedHeaders(event);
      }
      previous = event;
      if (event.key().indexOf(0) >= 0) {
        throw new EventRefusedException(
            "The key of " + type.name() + " holds a NUL character, which PostgreSQL cannot store.");
      }
      var row =
          new OutboxEvent(
              event.id(),
              type.aggregate(),
              event.key(),
              type.name(),
              codec.encode(event.event()),
              serializer.isText(),
              headers);
      bytes += sizeLimit.check(row);
      rows.add(row);
      if (bytes >= BYTES_PER_WRITE) {
        append(rows);
        rows.clear();
        bytes = 0;
      }
    }
    append(rows);
  }

  private void requireLegalTopic(String name) {
    if (!namesWithLegalTopics.contains(name)) {
      topics.legalTopicOf(name);
      namesWithLegalTopics.add(name);
    }
  }

  private Map<String, String> storedHeaders(OutgoingEvent event) {
    Map<String, String> headers = new HashMap<>(event.headers());
    if (event.type().version() != 1) {
      headers.put(
          HeaderNames.DATA_SCHEMA, DataSchema.of(event.type().name(), event.type().version()));
    }
    if (!serializer.isText()
        || !serializer.contentType().equals(JsonEventSerializer.CONTENT_TYPE)) {
      headers.put(HeaderNames.CONTENT_TYPE, serializer.contentType());
    }
    return headers;
  }

  private void append(List<OutboxEvent> rows) {
    Connection connection = DataSourceUtils.getConnection(dataSource);
    try {
      OutboxTable.append(connection, rows);
    } catch (SQLException e) {
      String task = "Writing to waybill.outbox";
      var translated = new SQLExceptionSubclassTranslator().translate(task, null, e);
      throw translated != null ? translated : new UncategorizedSQLException(task, null, e);
    } finally {
      DataSourceUtils.releaseConnection(connection, dataSource);
    }
  }
}
