package dev.waybill.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.events.DataSchema;
import dev.waybill.events.Envelope;
import dev.waybill.events.EventCodec;
import dev.waybill.events.EventIds;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.EventType;
import dev.waybill.events.EventTypes;
import dev.waybill.events.HeaderNames;
import dev.waybill.store.Message;
import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxRow;
import dev.waybill.store.OutboxTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads and writes the outbox table with the application's own names and serializer. */
record OutboxAccess(
    DataSource dataSource, EventTypes types, EventCodec codec, EventSerializer serializer) {

  long lastRow() {
    return JdbcClient.create(dataSource)
        .sql("SELECT coalesce(max(seq), 0) FROM waybill.outbox")
        .query(Long.class)
        .single();
  }

  List<Message> messagesAfter(long row) {
    return JdbcClient.create(dataSource)
        .sql("SELECT * FROM waybill.outbox WHERE seq > ? ORDER BY seq")
        .param(row)
        .query((result, _) -> OutboxRow.read(result))
        .list()
        .stream()
        .flatMap(stored -> stored.messages().stream())
        .toList();
  }

  <T> List<Envelope<T>> eventsAfter(long row, Class<T> eventClass) {
    String name = types.typeOf(eventClass).name();
    return messagesAfter(row).stream()
        .filter(message -> message.type().equals(name) && message.value() != null)
        .map(message -> open(message, eventClass))
        .toList();
  }

  /** Commits on a connection of its own, as another service would. */
  void write(String key, Object event, Map<String, String> ownHeaders) {
    EventType type = types.typeOf(event.getClass());
    var headers = new HashMap<>(ownHeaders);
    headers.put(HeaderNames.CONTENT_TYPE, serializer.contentType());
    if (type.version() != 1) {
      headers.put(HeaderNames.DATA_SCHEMA, DataSchema.of(type.name(), type.version()));
    }
    var row =
        new OutboxEvent(
            EventIds.rising().next(),
            type.isKeyed() ? type.aggregate() : "test",
            key,
            type.name(),
            codec.encode(event),
            serializer.isText(),
            headers);
    try (Connection connection = dataSource.getConnection()) {
      connection.setAutoCommit(true);
      OutboxTable.append(connection, List.of(row));
    } catch (SQLException e) {
      throw new IllegalStateException("Could not send " + type.name(), e);
    }
  }

  private <T> Envelope<T> open(Message message, Class<T> eventClass) {
    var headers = new HashMap<String, String>();
    message.headers().forEach(header -> headers.put(header.name(), text(header.value())));
    return new Envelope<>(
        codec.decode(requireNonNull(message.value()), headers, eventClass),
        message.id(),
        message.type(),
        text(message.key()),
        Instant.parse(requireNonNull(headers.get(HeaderNames.TIME))),
        headers.get(HeaderNames.SEQUENCE),
        Map.copyOf(headers));
  }

  private static String text(byte @Nullable [] bytes) {
    return bytes == null ? "" : new String(bytes, UTF_8);
  }
}
