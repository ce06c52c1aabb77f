package dev.waybill.systemtests.bench;

import com.zaxxer.hikari.HikariDataSource;
import dev.waybill.systemtests.harness.TopicReader;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The usual idempotent consumer on Spring Kafka: a transaction for each record, which notes its id
 * and applies it. Offsets are committed once a poll.
 */
final class PerRecordConsumer implements MessageListener<String, byte[]> {
  private final JdbcTemplate jdbc;
  private final TransactionTemplate transactions;
  private final Totals totals;
  private final String mark;

  private PerRecordConsumer(HikariDataSource pool, String name) {
    jdbc = new JdbcTemplate(pool);
    transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
    totals = new Totals(jdbc, name);
    jdbc.execute("CREATE TABLE " + name + "_processed (id uuid PRIMARY KEY)");
    mark = "INSERT INTO " + name + "_processed VALUES (?) ON CONFLICT DO NOTHING";
  }

  /** The stage stops it. */
  static Totals start(Stage stage, String topic, String name) {
    HikariDataSource pool = stage.own(new HikariDataSource());
    pool.setJdbcUrl(stage.database().url());
    pool.setMaximumPoolSize(1);
    var consumer = new PerRecordConsumer(pool, name);
    var properties = new ContainerProperties(topic);
    properties.setMessageListener(consumer);
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            stage.kafka(),
            "group.id",
            stage.topicPrefix() + name,
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "max.poll.records",
            2_000);
    var container =
        new KafkaMessageListenerContainer<>(
            new DefaultKafkaConsumerFactory<>(
                settings, new StringDeserializer(), new ByteArrayDeserializer()),
            properties);
    container.start();
    stage.own(container::stop);
    return consumer.totals;
  }

  @Override
  public void onMessage(ConsumerRecord<String, byte[]> record) {
    transactions.executeWithoutResult(_ -> {
      if (jdbc.update(mark, UUID.fromString(TopicReader.header(record, "id"))) == 1) {
        totals.add(Payslips.JSON.deserialize(record.value(), Payslip.class));
      }
    });
  }
}
