package dev.waybill.relay.debezium;

import io.debezium.connector.postgresql.connection.Lsn;
import io.debezium.connector.postgresql.connection.ReplicationConnection;
import io.debezium.connector.postgresql.connection.ReplicationStream;
import io.debezium.connector.postgresql.connection.WalPositionLocator;
import io.debezium.connector.postgresql.spi.SlotCreationResult;
import io.debezium.jdbc.JdbcConnection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.ExecutorService;

/** Debezium's replication connection, with what it decodes going to a {@link Tap}. */
record TappedConnection(ReplicationConnection connection, Tap tap)
    implements ReplicationConnection {

  @Override
  public ReplicationStream startStreaming(Lsn lsn, WalPositionLocator locator)
      throws SQLException, InterruptedException {
    JdbcConnection jdbc = (JdbcConnection) connection;
    tap.attach(jdbc.connection());
    ReplicationStream stream = connection.startStreaming(lsn, locator);
    // The driver has just set the status interval as its timeout, and a blocking read that times
    // out ends the stream. The leader notices a silent one by its heartbeats.
    jdbc.connection().setNetworkTimeout(Runnable::run, 0);
    return new TappedStream(stream, tap);
  }

  @Override
  public ReplicationStream startStreaming(WalPositionLocator locator) {
    throw new IllegalStateException("The relay always names the LSN to start from");
  }

  @Override
  public Optional<SlotCreationResult> createReplicationSlot() throws SQLException {
    throw new SQLException("The replication slot has just been dropped");
  }

  @Override
  public void initConnection() throws SQLException, InterruptedException {
    connection.initConnection();
  }

  @Override
  public boolean isConnected() throws SQLException {
    return connection.isConnected();
  }

  @Override
  public void reconnect() throws SQLException {
    throw new SQLException("A broken stream ends the leader's term");
  }

  @Override
  public void close() throws Exception {
    connection.close();
  }

  private record TappedStream(ReplicationStream stream, Tap tap) implements ReplicationStream {

    @Override
    public boolean readPending(ReplicationMessageProcessor bypassed) {
      return tap.read(stream);
    }

    @Override
    public void read(ReplicationMessageProcessor bypassed) {
      tap.read(stream);
    }

    /** Only the tap confirms. */
    @Override
    public void flushLsn(Lsn lsn) {}

    @Override
    public Lsn lastReceivedLsn() {
      return stream.lastReceivedLsn();
    }

    @Override
    public Lsn startLsn() {
      return stream.startLsn();
    }

    @Override
    public void startKeepAlive(ExecutorService service) {
      stream.startKeepAlive(service);
      tap.beforeClose(service::shutdownNow);
    }

    @Override
    public void stopKeepAlive() {
      stream.stopKeepAlive();
    }

    @Override
    public void close() throws Exception {
      stream.close();
    }
  }
}
