package dev.waybill.server.remedy;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Systems;
import dev.waybill.store.Sql;
import dev.waybill.store.held.HeldEvents;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Lets a halted relay or consumer go on. */
public final class Resumption {
  private Resumption() {}

  /** Where a relay that has lost its position in Kafka publishes from. */
  public enum From {
    CHECKPOINT,
    BEGINNING
  }

  public static Done relay(Systems systems, From from, String actor) throws SQLException {
    String point = from.name().toLowerCase(Locale.ROOT);
    try (Connection connection = systems.database()) {
      connection.setAutoCommit(false);
      List<String> reasons =
          Sql.query(
              connection,
              """
              UPDATE waybill.relay SET resume_from = ? WHERE halted_because IS NOT NULL
              RETURNING halted_because
              """,
              row -> row.getString(1),
              point);
      if (reasons.isEmpty()) {
        throw new OperationException("The relay is not halted, so there is nothing to resume.");
      }
      Actions.record(
          connection, actor, "resume from " + point, HeldEvents.RELAY, reasons.getFirst());
      connection.commit();
    }
    return new Done("The relay will resume from the " + point + ".");
  }

  public static Done consumer(Systems systems, String consumer, String actor) throws SQLException {
    try (Connection connection = systems.databaseOf(consumer)) {
      connection.setAutoCommit(false);
      int partitions =
          Sql.query(connection, "SELECT waybill.accept_loss(?)", row -> row.getInt(1), consumer)
              .getFirst();
      if (partitions == 0) {
        throw new OperationException("No consumer named " + consumer + " is halted.");
      }
      Actions.record(connection, actor, "accept loss", consumer, partitions + " partition(s)");
      connection.commit();
    }
    return new Done(
        consumer + " will go on without what Kafka lost. Verify names it, and replay sends it.");
  }
}
