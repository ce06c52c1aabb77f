package dev.waybill.inbox;

import java.util.concurrent.atomic.LongAdder;
import org.springframework.jdbc.core.JdbcTemplate;

/** One named consumer: its handlers, settings and tables, which all its threads share. */
record InboxConsumer(
    Subscriptions subscriptions,
    ConsumerSettings settings,
    InboxDatabase database,
    OffsetTable offsets,
    ProcessedTable processed,
    HeldQueue held,
    HandlerSpans spans,
    Tally tally) {

  /** What this process has done since it started. */
  record Tally(LongAdder processed, LongAdder duplicates, LongAdder skipped, LongAdder failures) {}

  static InboxConsumer of(
      Subscriptions subscriptions,
      ConsumerSettings settings,
      InboxDatabase database,
      HandlerSpans spans) {
    String name = subscriptions.consumer();
    return new InboxConsumer(
        subscriptions,
        settings,
        database,
        new OffsetTable(database.jdbc(), name, settings.stallTimeout()),
        new ProcessedTable(database.jdbc(), name),
        new HeldQueue(database, name),
        spans,
        new Tally(new LongAdder(), new LongAdder(), new LongAdder(), new LongAdder()));
  }

  String name() {
    return subscriptions.consumer();
  }

  String groupId() {
    return settings.groupPrefix() + name();
  }

  /** Creates the consumer's table if it is new, and records what it now subscribes to. */
  void register() {
    JdbcTemplate jdbc = database.jdbc();
    String[] types = subscriptions.all().stream().map(s -> s.type()).toArray(String[]::new);
    String[] topics = subscriptions.all().stream().map(s -> s.topic()).toArray(String[]::new);
    database
        .transaction()
        .executeWithoutResult(_ -> {
          jdbc.queryForList("SELECT waybill.register_consumer(?)", name());
          jdbc.update(
              "DELETE FROM waybill.subscription WHERE consumer = ? AND event_type <> ALL"
                  + " (?::text[])",
              name(),
              types);
          jdbc.update(
              """
              INSERT INTO waybill.subscription (consumer, group_id, event_type, topic)
              SELECT ?, ?, * FROM unnest(?::text[], ?::text[])
              ON CONFLICT (consumer, event_type)
              DO UPDATE SET topic = excluded.topic, group_id = excluded.group_id
              """,
              name(),
              groupId(),
              types,
              topics);
        });
  }
}
