package dev.waybill.systemtests.harness;

import dev.waybill.systemtests.harness.DeliveryChecker.Committed;
import java.util.Map;
import java.util.function.Supplier;
import org.awaitility.core.ConditionTimeoutException;

/** Reads a ledger's topics in one cluster, and holds them against what the database committed. */
public final class Audit implements AutoCloseable {
  private final Ledger ledger;
  private final Supplier<Database> database;
  private final DeliveryChecker checker;
  private final TopicReader reader;

  public Audit(Ledger ledger, Supplier<Database> database, String kafka) {
    this.ledger = ledger;
    this.database = database;
    checker = new DeliveryChecker(ledger.events()::identify);
    reader = new TopicReader(kafka, ledger.events().topics(), checker::accept);
  }

  public TopicReader reader() {
    return reader;
  }

  public long received() {
    return checker.received();
  }

  /** Waits for that many records beyond those read so far. */
  public void awaitMore(long records) {
    long goal = received() + records;
    reader.readUntil(records + " more records", () -> received() >= goal);
  }

  /** Waits for what these keys have committed by now. Writers may go on meanwhile. */
  public void awaitDelivery(Keys keys) {
    Map<String, Committed> committed = ledger.committed(database.get(), keys);
    try {
      reader.readUntil("delivery", () -> checker.hasReached(committed));
    } catch (ConditionTimeoutException e) {
      throw new AssertionError("Delivery has stopped: " + checker.findings(committed), e);
    }
  }

  /** Compares Kafka, as it stands, with the ledger. No writer may be running. */
  public Findings findings() {
    reader.readToEnd();
    return checker.findings(ledger.committed(database.get(), Keys.ALL));
  }

  /**
   * Waits until every event has come and the relay has recorded as much, so that it has no cause to
   * send any again. Then throws unless each came once, in order and intact.
   */
  public void assertExactlyOnce() {
    awaitDelivery(Keys.ALL);
    String pending =
        """
        SELECT FROM waybill.outbox o
        WHERE NOT EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid)
        """;
    Wait.until("a checkpoint past every row", () -> !database.get().finds(pending));
    findings().requireNone(received() + " records of " + ledger.events().name());
  }

  @Override
  public void close() {
    reader.close();
  }
}
