package dev.waybill.server.remedy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.HeaderNames;
import dev.waybill.server.access.Connect;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Rows;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Verdict;
import dev.waybill.server.audit.OutboxScan;
import dev.waybill.store.Message;
import dev.waybill.store.Sql;
import dev.waybill.store.held.HeldEvents;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Sends retained events again, in the order of writing, with their ids and a mark. */
public final class Replayer {
  private final Systems systems;
  private final Replay.Request request;
  private final Map<String, Long> topics = new TreeMap<>();
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private final byte[] mark = Instant.now().toString().getBytes(UTF_8);
  private long skipped;

  private Replayer(Systems systems, Replay.Request request) {
    this.systems = systems;
    this.request = request;
  }

  public static Replay replay(Systems systems, Replay.Request request, String actor)
      throws SQLException {
    Replayer replayer = new Replayer(systems, request);
    if (request.dryRun()) {
      replayer.scan((_, _) -> {});
    } else {
      replayer.send(actor);
    }
    long events = replayer.topics.values().stream().mapToLong(Long::longValue).sum();
    return new Replay(
        Verdict.of(events == 0, false),
        request.dryRun(),
        request.selection(),
        events,
        replayer.topics,
        replayer.skipped);
  }

  private void send(String actor) throws SQLException {
    // First, so that a replay that stops half way is on record too.
    try (Connection connection = systems.database()) {
      String what = request.selection() + (request.topic() == null ? "" : " to " + request.topic());
      Actions.record(connection, actor, "replay", HeldEvents.RELAY, what);
    }
    Set<String> existing = new HashSet<>();
    try (KafkaProducer<byte[], byte[]> writer = systems.newWriter()) {
      scan((topic, message) -> {
        if (existing.add(topic)) {
          systems.createIfAbsent(topic);
        }
        var _ = writer.send(record(topic, message), (_, e) -> failure.compareAndSet(null, e));
        stopIfFailed();
      });
    }
    stopIfFailed();
  }

  /** A copy of an event that the relay has yet to send would overtake the others of its key. */
  private void scan(BiConsumer<String, Message> sink) throws SQLException {
    try (Connection connection = systems.database()) {
      Rows.freeze(connection);
      boolean noCheckpoints = Connect.readsOutbox(connection);
      Set<UUID> unsent =
          new HashSet<>(
              Sql.query(
                  connection,
                  """
                  SELECT event_id FROM waybill.held WHERE owner = 'relay'
                  UNION ALL SELECT event_id FROM waybill.discarded_event WHERE owner = 'relay'
                  """,
                  row -> row.getObject(1, UUID.class)));
      new OutboxScan(request.selection())
          .inOrder(
              connection,
              (message, _, relayed) -> {
                if ((relayed || noCheckpoints) && !unsent.contains(message.id())) {
                  String topic = topicOf(message);
                  topics.merge(topic, 1L, Long::sum);
                  sink.accept(topic, message);
                } else {
                  skipped++;
                }
              });
    }
  }

  private String topicOf(Message message) {
    return request.topic() != null ? request.topic() : systems.topics().topicOf(message.type());
  }

  private ProducerRecord<byte[], byte[]> record(String topic, Message message) {
    var record = new ProducerRecord<>(topic, message.key(), message.value());
    message.headers().forEach(header -> record.headers().add(header.name(), header.value()));
    record.headers().add(HeaderNames.REPLAY, mark);
    return record;
  }

  private void stopIfFailed() {
    Exception cause = failure.get();
    if (cause != null) {
      throw new OperationException("The replay stopped part way, and is safe to repeat", cause);
    }
  }
}
