package dev.waybill.relay.postgres;

import static java.util.stream.Collectors.groupingBy;

import dev.waybill.events.Topics;
import dev.waybill.relay.protocol.Holding;
import dev.waybill.relay.protocol.Routing;
import dev.waybill.store.Sql;
import dev.waybill.store.held.Delivery;
import dev.waybill.store.held.HeldEvent;
import dev.waybill.store.held.HeldEvents;
import dev.waybill.store.held.HeldKey;
import dev.waybill.store.held.Rerouting;
import dev.waybill.store.held.Stamps;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The relay's held events, in the tables that the inbox uses too. */
public final class PostgresHolding implements Holding {
  private static final int RETRY_EVENTS = 2000;
  private static final long RETRY_BYTES = 4 * 1024 * 1024;

  private final HeldEvents held = new HeldEvents(HeldEvents.RELAY);
  private final Session session;
  private final Topics topics;

  public PostgresHolding(Session session, Topics topics) {
    this.session = session;
    this.topics = topics;
  }

  @Override
  public boolean isEmpty() {
    return session.call(held::isEmpty);
  }

  @Override
  public Set<HeldKey> among(Set<HeldKey> keys) {
    return session.call(connection -> held.among(connection, keys));
  }

  @Override
  public void hold(List<Delivery> deliveries, Map<HeldKey, String> causes, long stamp) {
    write(connection -> {
      held.hold(connection, deliveries, stamp);
      park(connection, causes);
      recordStamp(connection, stamp);
    });
  }

  @Override
  public List<HeldEvent> due() {
    write(held::discardAsAsked);
    return session.call(connection -> held.due(connection, RETRY_EVENTS, RETRY_BYTES));
  }

  @Override
  public void release(List<HeldEvent> events, long stamp) {
    write(connection -> {
      Stamps.release(connection, events.stream().mapToLong(HeldEvent::position).toArray(), stamp);
      recordStamp(connection, stamp);
    });
  }

  @Override
  public void park(Map<HeldKey, String> causes) {
    write(connection -> park(connection, causes));
  }

  @Override
  public void settle(long committed) {
    write(connection -> Stamps.settle(connection, committed));
  }

  @Override
  public void reroute() {
    String routing = topics.prefix() + new TreeMap<>(topics.routes());
    String note = "UPDATE waybill.relay SET routing = ? WHERE routing IS DISTINCT FROM ?";
    session.patiently(connection -> {
      if (Sql.execute(connection, note, routing, routing) > 0) {
        Rerouting.apply(connection, type -> Routing.topicOf(topics, type));
      }
      return true;
    });
  }

  private void park(Connection connection, Map<HeldKey, String> causes) throws SQLException {
    for (var sameCause : causes.keySet().stream().collect(groupingBy(causes::get)).entrySet()) {
      held.fail(connection, sameCause.getValue(), sameCause.getKey(), null);
    }
  }

  private static void recordStamp(Connection connection, long stamp) throws SQLException {
    Sql.execute(connection, "UPDATE waybill.relay SET held_stamp = ?", stamp);
  }

  private interface Write {
    void on(Connection connection) throws SQLException;
  }

  private void write(Write write) {
    session.durably(connection -> {
      write.on(connection);
      return true;
    });
  }
}
