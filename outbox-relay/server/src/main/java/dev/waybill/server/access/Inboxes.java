package dev.waybill.server.access;

import dev.waybill.store.Sql;
import dev.waybill.store.held.HeldEvents;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the consumers: those of the outbox's own database, and those named with a URL. */
public final class Inboxes {
  private Inboxes() {}

  /** Reads one consumer's tables, on a connection that sees one moment. */
  public interface Visitor {
    void visit(String consumer, Connection connection) throws SQLException;
  }

  /** As {@link #visit}, starting with the relay, which holds events just as a consumer does. */
  public static List<Unreached> visitWithRelay(Systems systems, Visitor visitor)
      throws SQLException {
    try (Connection outbox = systems.database()) {
      Rows.freeze(outbox);
      visitor.visit(HeldEvents.RELAY, outbox);
      return visit(systems, outbox, visitor);
    }
  }

  /** Returns the consumers that could not be read. */
  public static List<Unreached> visit(Systems systems, Visitor visitor) throws SQLException {
    try (Connection outbox = systems.database()) {
      Rows.freeze(outbox);
      return visit(systems, outbox, visitor);
    }
  }

  private static List<Unreached> visit(Systems systems, Connection outbox, Visitor visitor)
      throws SQLException {
    Set<String> consumers = new TreeSet<>(systems.inboxNames());
    consumers.addAll(
        Sql.query(
            outbox, "SELECT DISTINCT consumer FROM waybill.subscription", r -> r.getString(1)));
    List<Unreached> unreached = new ArrayList<>();
    for (String consumer : consumers) {
      try {
        if (systems.inboxNames().contains(consumer)) {
          try (Connection own = systems.databaseOf(consumer)) {
            Rows.freeze(own);
            visitIfKnown(consumer, own, visitor);
          }
        } else {
          // A new moment, and an end to any transaction that failed for the consumer before.
          outbox.rollback();
          visitIfKnown(consumer, outbox, visitor);
        }
      } catch (SQLException | OperationException e) {
        unreached.add(new Unreached(consumer, OperationException.describe(e)));
      }
    }
    return unreached;
  }

  private static void visitIfKnown(String consumer, Connection connection, Visitor visitor)
      throws SQLException {
    String known = "SELECT FROM waybill.consumer WHERE name = ?";
    if (Sql.query(connection, known, _ -> true, consumer).isEmpty()) {
      throw new OperationException("no consumer of that name has ever run on its database");
    }
    visitor.visit(consumer, connection);
  }
}
