package dev.waybill.relay.debezium;

import io.debezium.config.Configuration;
import io.debezium.connector.common.CdcSourceTaskContext;
import io.debezium.connector.postgresql.PostgresConnector;
import io.debezium.connector.postgresql.PostgresConnectorConfig;
import io.debezium.connector.postgresql.PostgresConnectorTask;
import io.debezium.connector.postgresql.PostgresOffsetContext;
import io.debezium.connector.postgresql.PostgresPartition;
import io.debezium.connector.postgresql.PostgresSchema;
import io.debezium.connector.postgresql.connection.PostgresConnection;
import io.debezium.connector.postgresql.connection.ReplicationConnection;
import io.debezium.pipeline.spi.OffsetContext;
import io.debezium.pipeline.spi.Offsets;
import io.debezium.pipeline.spi.Partition;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.connector.Task;
import org.jspecify.annotations.Nullable;

/** Debezium's PostgreSQL connector with a {@link Tap} behind its decoder. The engine loads it. */
public final class OutboxConnector extends PostgresConnector {

  @Override
  public Class<? extends Task> taskClass() {
    return OutboxTask.class;
  }

  /** The task picks its helpers by the connector's class name. */
  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    List<Map<String, String>> configs = super.taskConfigs(maxTasks);
    configs.forEach(config -> config.put("connector.class", PostgresConnector.class.getName()));
    return configs;
  }

  /** Starts where the tap says, and leaves confirming the slot to it. */
  public static final class OutboxTask extends PostgresConnectorTask {
    private @Nullable Tap tap;

    @Override
    public CdcSourceTaskContext<PostgresConnectorConfig> preStart(Configuration config) {
      tap = Tap.named(config.getString("name"));
      return super.preStart(config);
    }

    /** Without {@code lsn_proc}, Debezium skips its search for a resume point and drops nothing. */
    @Override
    protected Offsets<PostgresPartition, PostgresOffsetContext> getPreviousOffsets(
        Partition.Provider<PostgresPartition> partitions,
        OffsetContext.Loader<PostgresOffsetContext> loader) {
      long lsn = Objects.requireNonNull(tap).startLsn();
      return Offsets.of(
          partitions.getPartitions().iterator().next(),
          loader.load(Map.of("lsn", lsn, "lsn_commit", lsn)));
    }

    @Override
    protected ReplicationConnection buildReplicationConnection(
        PostgresConnection jdbc, PostgresSchema schema, PostgresConnectorConfig config)
        throws SQLException {
      return new TappedConnection(
          super.buildReplicationConnection(jdbc, schema, config), Objects.requireNonNull(tap));
    }

    @Override
    public void performCommit() {}
  }
}
