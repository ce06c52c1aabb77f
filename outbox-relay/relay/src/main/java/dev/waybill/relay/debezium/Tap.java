package dev.waybill.relay.debezium;

import dev.waybill.relay.protocol.Change;
import dev.waybill.relay.protocol.ChangeQueue;
import io.debezium.connector.postgresql.connection.Lsn;
import io.debezium.connector.postgresql.connection.ReplicationMessage;
import io.debezium.connector.postgresql.connection.ReplicationStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes messages straight from Debezium's decoder. That spares each row a Connect record, a queue
 * and a poll interval, and shows the commits, which the engine does not pass on.
 */
final class Tap {
  private static final Logger LOG = LoggerFactory.getLogger(Tap.class);
  private static final String OUTBOX = "\"waybill\".\"outbox\"";
  private static final AtomicLong COUNT = new AtomicLong();

  /** The engine builds its task by reflection, from text settings, so the task finds it by name. */
  private static final Map<String, Tap> OPEN = new ConcurrentHashMap<>();

  private final String name = "waybill-" + COUNT.incrementAndGet();
  private final ChangeQueue queue = new ChangeQueue();
  private final RowDecoder rows = new RowDecoder();
  private final long startLsn;
  private volatile @Nullable Connection connection;
  private volatile Runnable beforeClose = () -> {};
  private volatile long confirmable;
  private long confirmed;

  private Tap(long startLsn) {
    this.startLsn = startLsn;
    this.confirmed = startLsn;
  }

  static Tap open(long startLsn) {
    Tap tap = new Tap(startLsn);
    OPEN.put(tap.name, tap);
    return tap;
  }

  static Tap named(String name) {
    Tap tap = OPEN.get(name);
    if (tap == null) {
      throw new IllegalStateException("The term ended before its engine had started");
    }
    return tap;
  }

  String name() {
    return name;
  }

  long startLsn() {
    return startLsn;
  }

  ChangeQueue queue() {
    return queue;
  }

  /** Takes effect with the next message, because a blocked read holds the driver's lock. */
  void confirm(long lsn) {
    confirmable = lsn;
  }

  void beforeClose(Runnable action) {
    beforeClose = action;
  }

  void attach(Connection replication) throws SQLException {
    connection = replication;
    if (!queue.isOpen()) {
      throw new SQLException("The term ended before its engine had started");
    }
  }

  /** Blocks for one message. Returns false once the stream has failed or the tap is closed. */
  boolean read(ReplicationStream stream) {
    try {
      if (queue.isOpen()) {
        stream.read(message -> accept(message, stream));
        long lsn = confirmable;
        if (lsn > confirmed) {
          stream.flushLsn(Lsn.valueOf(lsn));
          confirmed = lsn;
        }
      }
    } catch (SQLException | InterruptedException | RuntimeException | Error e) {
      queue.fail(e);
    }
    return queue.isOpen();
  }

  private void accept(ReplicationMessage message, ReplicationStream stream)
      throws SQLException, InterruptedException {
    if (message.getOperation() == ReplicationMessage.Operation.COMMIT) {
      queue.put(
          new Change.Commit(
              (int) message.getTransactionId().orElseThrow(),
              stream.lastReceivedLsn().asLong(),
              message.getCommitTime()));
    } else if (message.getOperation() == ReplicationMessage.Operation.INSERT
        && !message.isSkippedMessage()
        && OUTBOX.equals(message.getTable())) {
      queue.put(rows.decode(message));
    }
  }

  void close() {
    OPEN.remove(name);
    queue.close();
    beforeClose.run();
    Connection replication = connection;
    try {
      if (replication != null) {
        replication.abort(Runnable::run);
      }
    } catch (SQLException e) {
      LOG.debug("The replication connection was already closed", e);
    }
  }
}
