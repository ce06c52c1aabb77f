package dev.waybill.outbox;

import dev.waybill.events.EventContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;

/** The direct API. It buffers nothing past the end of a call. */
final class TransactionalOutbox implements Outbox {
  private static final int EVENTS_PER_CHUNK = 2000;

  private final DataSource dataSource;

  TransactionalOutbox(DataSource dataSource) {
    this.dataSource = dataSource;
  }

  @Override
  public void publishAll(Iterable<?> events) {
    PublishingTransaction transaction = PublishingTransaction.on(dataSource);
    transaction.doomOnFailure(() -> publishInChunks(events, transaction));
  }

  @Override
  public void publishRaisedBy(Aggregate aggregate) {
    PublishingTransaction transaction = PublishingTransaction.on(dataSource);
    transaction.publish(transaction.takeFrom(aggregate));
  }

  private static void publishInChunks(Iterable<?> events, PublishingTransaction transaction) {
    List<Raised> chunk = new ArrayList<>();
    for (Object event : events) {
      chunk.add(
          Raised.now(Objects.requireNonNull(event, "An event is null"), EventContext.current()));
      if (chunk.size() == EVENTS_PER_CHUNK) {
        transaction.publish(chunk);
        chunk.clear();
      }
    }
    transaction.publish(chunk);
  }
}
