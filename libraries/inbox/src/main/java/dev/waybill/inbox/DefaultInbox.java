package dev.waybill.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.store.held.OperatorRequests;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.ConnectionCallback;

final class DefaultInbox implements Inbox {
  private final InboxRuntime runtime;
  private final InboxDatabase database;

  DefaultInbox(InboxRuntime runtime, InboxDatabase database) {
    this.runtime = runtime;
    this.database = database;
  }

  @Override
  public List<ConsumerStatus> status() {
    return runtime.all().stream().map(RunningConsumer::status).toList();
  }

  @Override
  public List<ParkedEvent> parked(String consumer, int limit) {
    return database
        .jdbc()
        .query(
            """
            SELECT e.event_id, e.type, k.topic, coalesce(e.key, ''), k.attempts, k.cause, e.held_at,
                   (SELECT count(*) - 1 FROM waybill.held_event WHERE key_id = k.id)
            FROM waybill.held_key k
            JOIN waybill.held_event e
              ON e.position = (SELECT min(position) FROM waybill.held_event WHERE key_id = k.id)
            WHERE k.owner = ? AND k.due_at IS NULL ORDER BY e.position LIMIT ?
            """,
            (row, _) ->
                new ParkedEvent(
                    row.getObject(1, UUID.class),
                    row.getString(2),
                    row.getString(3),
                    new String(row.getBytes(4), UTF_8),
                    row.getInt(5),
                    row.getString(6),
                    row.getObject(7, OffsetDateTime.class).toInstant(),
                    row.getLong(8)),
            named(consumer).name(),
            limit);
  }

  @Override
  public boolean retry(String consumer, UUID eventId, String actor) {
    return request(
            c -> OperatorRequests.retry(c, named(consumer).name(), requireNonNull(eventId), actor))
        > 0;
  }

  @Override
  public int retryAll(String consumer, String actor) {
    return request(c -> OperatorRequests.retry(c, named(consumer).name(), null, actor));
  }

  @Override
  public boolean discard(String consumer, UUID eventId, String actor, String reason) {
    return request(
        c -> OperatorRequests.discard(c, named(consumer).name(), eventId, actor, reason));
  }

  @Override
  public boolean acceptLoss(String consumer) {
    return request(_ -> named(consumer).offsets().acceptLoss()) > 0;
  }

  @Override
  public void rebuild(String consumer, Runnable reset) {
    if (HandlerTransaction.currentConsumer() != null) {
      throw new IllegalStateException("A handler cannot rebuild a consumer");
    }
    InboxConsumer target = named(consumer);
    database
        .transaction()
        .executeWithoutResult(_ -> {
          target.offsets().lockAll();
          target.offsets().clear();
          target.processed().clear();
          target.held().clear();
          new GuardTables(database).clear(consumer);
          reset.run();
        });
  }

  /** In a transaction, since the application's pool may not commit on its own. */
  private <T> T request(ConnectionCallback<T> work) {
    return requireNonNull(database.transaction().execute(_ -> database.query(work)));
  }

  private InboxConsumer named(String name) {
    List<InboxConsumer> consumers = runtime.all().stream().map(RunningConsumer::consumer).toList();
    return consumers.stream()
        .filter(consumer -> consumer.name().equals(name))
        .findAny()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "No consumer '%s' is enabled here, only %s"
                    .formatted(name, consumers.stream().map(InboxConsumer::name).toList())));
  }
}
