package dev.waybill.server.access;

import dev.waybill.events.Topics;
import dev.waybill.relay.Database;
import dev.waybill.relay.RelaySettings;
import dev.waybill.relay.autoconfigure.RelayProperties;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** The outbox's database, the consumers' databases and the cluster, reached as the relay does. */
public final class Systems implements AutoCloseable {
  private final RelaySettings relay;
  private final Map<String, String> inboxUrls;
  private @Nullable Admin admin;

  private Systems(RelaySettings relay, Map<String, String> inboxUrls) {
    this.relay = relay;
    this.inboxUrls = inboxUrls;
  }

  /** Connects to nothing yet. */
  public static Systems of(Environment settings) {
    Binder binder = Binder.get(settings);
    try {
      Topics topics =
          new Topics(
              binder.bind("waybill.topics.prefix", String.class).orElse(Topics.DEFAULT_PREFIX),
              map(binder, "waybill.topics.routes"));
      return new Systems(
          binder.bindOrCreate("waybill.relay", RelayProperties.class).toSettings(topics),
          map(binder, "waybill.inboxes"));
    } catch (RuntimeException e) {
      throw new OperationException(String.valueOf(e.getMessage()));
    }
  }

  public static boolean isSet(Environment settings, String name) {
    return Binder.get(settings).bind(name, String.class).isBound();
  }

  public static boolean isInstalled(Connection connection) throws SQLException {
    String sql = "SELECT FROM pg_tables WHERE schemaname = 'waybill' AND tablename = 'relay'";
    return !Sql.query(connection, sql, _ -> true).isEmpty();
  }

  public Topics topics() {
    return relay.topics();
  }

  /** How long the outbox keeps sent events. */
  public Duration retention() {
    return relay.retention();
  }

  public DataSource dataSource() {
    return relay.database().dataSource();
  }

  public Connection database() throws SQLException {
    return bounded(relay.database().connect());
  }

  /** The database in which the relay, or a consumer, keeps its tables. */
  public Connection databaseOf(String owner) throws SQLException {
    String url = inboxUrls.get(owner);
    if (url == null) {
      return database();
    }
    try {
      return bounded(new Database(url, Map.of()).connect());
    } catch (IllegalArgumentException e) {
      throw new OperationException("its URL is not one that the relay would take", e);
    }
  }

  Set<String> inboxNames() {
    return inboxUrls.keySet();
  }

  public synchronized Cluster cluster() {
    if (admin == null) {
      admin = Admin.create(relay.kafka().admin());
    }
    return new Cluster(admin);
  }

  public KafkaConsumer<byte[], byte[]> newReader() {
    Map<String, Object> settings = new HashMap<>(relay.kafka().consumer());
    settings.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5000);
    // Fetches are held compressed, one for each broker, in a heap that the relay may share.
    settings.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 8 << 20);
    return new KafkaConsumer<>(settings);
  }

  /** Idempotent but not transactional: it cannot fence the relay, or hold up its readers. */
  public KafkaProducer<byte[], byte[]> newWriter() {
    Map<String, Object> settings = new HashMap<>(relay.kafka().producer("unused"));
    settings.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    return new KafkaProducer<>(settings);
  }

  public void createIfAbsent(String topic) {
    if (cluster().partitions(List.of(topic)).isEmpty()) {
      RelaySettings.NewTopics shape = relay.newTopics();
      NewTopic definition =
          new NewTopic(
              topic,
              Optional.of(shape.partitions()),
              Optional.ofNullable(shape.replicationFactor()));
      Cluster.await(
          cluster().admin().createTopics(List.of(definition.configs(shape.configs()))).all());
    }
  }

  @Override
  public synchronized void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }

  /** A silent server must become an error, and not a command that never ends. */
  private static Connection bounded(Connection connection) throws SQLException {
    if (connection.getNetworkTimeout() == 0) {
      connection.setNetworkTimeout(Runnable::run, (int) Duration.ofMinutes(5).toMillis());
    }
    return connection;
  }

  private static Map<String, String> map(Binder binder, String name) {
    return binder.bind(name, Bindable.mapOf(String.class, String.class)).orElseGet(Map::of);
  }
}
