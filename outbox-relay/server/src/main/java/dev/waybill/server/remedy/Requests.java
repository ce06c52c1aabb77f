package dev.waybill.server.remedy;

import dev.waybill.server.access.Inboxes;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import dev.waybill.store.Sql;
import dev.waybill.store.held.OperatorRequests;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Files retries and discards with whoever holds the events, who then carries them out. */
public final class Requests {
  private Requests() {}

  /**
   * Asks for another attempt.
   *
   * @param id null for everything that is parked or backing off
   * @param owner null for the relay and all consumers
   */
  public static Done retry(Systems systems, @Nullable UUID id, @Nullable String owner, String actor)
      throws SQLException {
    int events = 0;
    for (String holder : holders(systems, id, owner)) {
      try (Connection connection = systems.databaseOf(holder)) {
        events += OperatorRequests.retry(connection, holder, id, actor);
      }
    }
    if (events == 0 && id != null) {
      throw new OperationException(
          "Event %s waits behind an earlier event of its key. Retry that one.".formatted(id));
    }
    return new Done("Asked for a retry of " + events + (events == 1 ? " event." : " events."));
  }

  /** The owner may be left out if only one holds the event. */
  public static Done discard(
      Systems systems, UUID id, @Nullable String owner, String reason, String actor)
      throws SQLException {
    List<String> holders = holders(systems, id, owner);
    if (holders.size() > 1) {
      throw new OperationException(
          "Event %s is held by %s. Name one owner.".formatted(id, String.join(" and ", holders)));
    }
    String holder = holders.getFirst();
    try (Connection connection = systems.databaseOf(holder)) {
      if (!OperatorRequests.discard(connection, holder, id, actor, reason)) {
        throw new OperationException(holder + " no longer holds event " + id);
      }
    }
    return new Done("Asked %s to discard event %s.".formatted(holder, id));
  }

  private static List<String> holders(Systems systems, @Nullable UUID id, @Nullable String owner)
      throws SQLException {
    String sql = "SELECT FROM waybill.held WHERE owner = ? AND event_id = ?";
    List<String> holders = new ArrayList<>();
    List<Unreached> unreached =
        Inboxes.visitWithRelay(
            systems,
            (name, connection) -> {
              if ((owner == null || owner.equals(name))
                  && (id == null || !Sql.query(connection, sql, _ -> true, name, id).isEmpty())) {
                holders.add(name);
              }
            });
    for (Unreached consumer : unreached) {
      if (owner == null || owner.equals(consumer.name())) {
        throw new OperationException(
            "Nothing was asked, as %s cannot be reached: %s"
                .formatted(consumer.name(), consumer.reason()));
      }
    }
    if (holders.isEmpty()) {
      throw new OperationException(
          id == null
              ? "There is no consumer named " + owner
              : "Event %s is not held%s.".formatted(id, owner == null ? "" : " by " + owner));
    }
    return holders;
  }
}
