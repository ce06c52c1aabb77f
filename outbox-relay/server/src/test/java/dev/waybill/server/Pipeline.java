package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.events.HeaderNames;
import dev.waybill.events.Topics;
import dev.waybill.relay.Relay;
import dev.waybill.relay.autoconfigure.RelayProperties;
import dev.waybill.server.access.Cluster;
import dev.waybill.servers.SharedServers;
import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.json.JsonMapper;

/** A database and topics of its own, with a relay and a consumer to start and stop. */
final class Pipeline implements AutoCloseable {
  static final String SALARY = "73219.87";
  static final Duration PATIENCE = Duration.ofSeconds(40);

  final String url;
  final String kafka;
  final String prefix = "t" + UUID.randomUUID().toString().substring(0, 8) + ".";
  final String topic = prefix + "Paid";
  final Admin admin;
  private Relay relay;
  private ConfigurableApplicationContext billing;

  Pipeline() {
    this(SharedServers.newDatabaseUrl(), SharedServers.kafka().bootstrapServers());
  }

  Pipeline(String url, String kafka) {
    this.url = url;
    this.kafka = kafka;
    admin = Admin.create(Map.of("bootstrap.servers", kafka));
    assertThat(run("migrate").exitCode()).isZero();
    Cluster.await(admin.createTopics(List.of(new NewTopic(topic, 2, (short) 1))).all());
  }

  Pipeline startRelay() {
    var settings =
        new MapConfigurationPropertySource(Map.of("r.database-url", url, "r.kafka", kafka));
    relay =
        new Relay(
            new Binder(settings)
                .bindOrCreate("r", RelayProperties.class)
                .toSettings(new Topics(prefix, Map.of())));
    relay.start();
    return this;
  }

  void stopRelay() {
    if (relay != null) {
      relay.close();
    }
  }

  Pipeline startBilling() {
    return startBilling(url);
  }

  Pipeline startBilling(String databaseUrl) {
    billing = Billing.start(databaseUrl, prefix, Map.of("spring.kafka.bootstrap-servers", kafka));
    return this;
  }

  void stopBilling() {
    if (billing != null) {
      billing.close();
    }
  }

  /** One event for each employee, in one transaction: a bundle if they are many. */
  List<UUID> pay(String run, String... employees) {
    return publish("Paid", run, List.of(employees));
  }

  List<UUID> payMany(String run, int employees) {
    return publish("Paid", run, IntStream.range(0, employees).mapToObj(i -> "e" + i).toList());
  }

  List<UUID> publish(String type, String run, List<String> employees) {
    Map<String, String> headers = Map.of(HeaderNames.CORRELATION_ID, run);
    List<OutboxEvent> events = new ArrayList<>();
    for (String employee : employees) {
      byte[] payload = JsonMapper.shared().writeValueAsBytes(new Billing.Paid(employee, SALARY));
      events.add(
          new OutboxEvent(UUID.randomUUID(), "employee", employee, type, payload, true, headers));
    }
    try (Connection connection = DriverManager.getConnection(url)) {
      connection.setAutoCommit(false);
      OutboxTable.append(connection, events);
      connection.commit();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return events.stream().map(OutboxEvent::id).toList();
  }

  void sql(String statement) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement plain = connection.createStatement()) {
      plain.execute(statement);
    }
  }

  String value(String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      return Sql.query(connection, query, row -> row.getString(1)).getFirst();
    }
  }

  List<String> arguments(String... command) {
    List<String> all = new ArrayList<>(List.of(command));
    all.addAll(
        List.of("--database-url", url, "--kafka", kafka, "--waybill.topics.prefix=" + prefix));
    return all;
  }

  Answer run(String... command) {
    return Answer.of(arguments(command));
  }

  Answer json(String... command) {
    return run(Stream.concat(Stream.of(command), Stream.of("--json")).toArray(String[]::new));
  }

  /** Repeats a command until its JSON answer fits. */
  Answer until(Predicate<Answer> fits, String... command) {
    return await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(200))
        .until(() -> json(command), fits);
  }

  /** Until all has arrived, and a checkpoint says so. */
  Answer settle(String... options) {
    awaitCheckpoint();
    return until(
        answer -> answer.exitCode() == 0,
        Stream.concat(Stream.of("verify"), Stream.of(options)).toArray(String[]::new));
  }

  void awaitCheckpoint() {
    String pending =
        "SELECT count(*) FROM waybill.outbox o WHERE NOT EXISTS (SELECT FROM waybill.relayed r"
            + " WHERE r.run = o.run AND r.xids @> o.xid)";
    await().atMost(PATIENCE).until(() -> value(pending).equals("0"));
  }

  /** The first records of a topic. */
  List<ConsumerRecord<String, String>> read(String name, int count) {
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            kafka,
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest");
    try (var reader =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      reader.assign(new Cluster(admin).partitions(List.of(name)));
      await()
          .atMost(PATIENCE)
          .pollInSameThread()
          .until(() -> {
            reader.poll(Duration.ofMillis(100)).forEach(records::add);
            return records.size() >= count;
          });
    }
    return records;
  }

  /** Sends a record's id and headers again, as something other than the relay might. */
  void copy(ConsumerRecord<String, String> record, String key, String value) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", kafka);
    try (var writer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      writer.send(new ProducerRecord<>(topic, null, key, value, record.headers())).get();
    }
  }

  /** Deletes a record from Kafka, and those before it in its partition. */
  void removeThrough(ConsumerRecord<?, ?> last) throws Exception {
    var partition = new TopicPartition(last.topic(), last.partition());
    admin
        .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(last.offset() + 1)))
        .all()
        .get();
  }

  @Override
  public void close() {
    stopBilling();
    stopRelay();
    Billing.REFUSED.clear();
    admin.close();
    // Slots belong to the whole server, and there are few.
    await().atMost(PATIENCE).until(() -> run("retire", "--force").exitCode() == 0);
  }
}
