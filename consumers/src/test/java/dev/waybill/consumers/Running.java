package dev.waybill.consumers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.waybill.events.EventTypes;
import dev.waybill.events.HeaderNames;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.events.Topics;
import dev.waybill.servers.Ports;
import dev.waybill.servers.SharedServers;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The application on real PostgreSQL, Kafka and SMTP, shared by tests that use months of their own.
 */
final class Running {
  /** An event with its id. Delivering the same one twice makes a duplicate. */
  record Sent(UUID id, Object event) {
    Sent(Object event) {
      this(UUID.randomUUID(), event);
    }
  }

  static final MailServer MAIL = new MailServer();
  private static final String PASSWORD = UUID.randomUUID().toString();
  private static final AtomicInteger years = new AtomicInteger(2030);
  private static final EventTypes TYPES = new EventTypes();
  private static final JsonEventSerializer JSON = new JsonEventSerializer();
  private static final KafkaProducer<byte[], byte[]> PRODUCER = createTopics();
  private static final String DATABASE = SharedServers.newDatabaseUrl();
  private static final ConfigurableApplicationContext APP = startInstance(true);

  private Running() {}

  /** An instance on the shared database and mail server. */
  static ConfigurableApplicationContext startInstance(boolean reading) {
    return start(
        DATABASE,
        "--waybill.inbox.enabled=" + reading,
        "--spring.mail.host=" + Ports.LOOPBACK,
        "--spring.mail.port=" + MAIL.port(),
        "--consumers.notification.from=payroll@example.test",
        "--consumers.notification.first-retry=100ms",
        "--consumers.notification.poll=50ms");
  }

  static ConfigurableApplicationContext start(String database, String... settings) {
    Stream<String> common =
        Stream.of(
            "--server.port=0",
            "--spring.datasource.url=" + database,
            "--spring.kafka.bootstrap-servers=" + SharedServers.kafka().bootstrapServers(),
            "--payroll.users.preparer.password=" + PASSWORD,
            "--payroll.users.approver.password=" + PASSWORD);
    return SpringApplication.run(
        ConsumersApplication.class,
        Stream.concat(common, Stream.of(settings)).toArray(String[]::new));
  }

  /** April of a year that no other test has, followed by a free year. */
  static YearMonth newMonth() {
    return YearMonth.of(years.addAndGet(2), 4);
  }

  static JdbcClient sql() {
    return APP.getBean(JdbcClient.class);
  }

  static Visitor api() {
    return visitor(APP, "approver");
  }

  static Visitor api(String user) {
    return visitor(APP, user);
  }

  static Visitor browser() {
    return api("preparer").signIn();
  }

  static Visitor visitor(ConfigurableApplicationContext app, String user) {
    return new Visitor(app.getEnvironment().getProperty("local.server.port"), user, PASSWORD);
  }

  static ConditionFactory soon() {
    return await()
        .atMost(Duration.ofSeconds(30))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20));
  }

  /** Publishes events as the relay would, and returns when every consumer has moved past them. */
  static void deliver(Object... events) {
    var last = new HashMap<TopicPartition, Long>();
    for (var receipt : Stream.of(events).map(Running::send).toList()) {
      RecordMetadata at = receipt.join();
      last.put(new TopicPartition(at.topic(), at.partition()), at.offset());
    }
    last.forEach((partition, offset) -> soon().until(() -> allHavePassed(partition, offset)));
  }

  /** Why the consumer has parked the event. */
  static String parked(String consumer, Sent event) {
    String query =
        "SELECT cause FROM waybill.held WHERE owner = ? AND event_id = ? AND status = 'parked'";
    return soon()
        .until(
            () -> sql().sql(query).params(consumer, event.id()).query(String.class).list(),
            causes -> !causes.isEmpty())
        .getFirst();
  }

  private static boolean allHavePassed(TopicPartition partition, long offset) {
    return sql()
        .sql(
            """
            SELECT coalesce(bool_and(coalesce(o.next_offset, 0) > ?), false)
            FROM waybill.subscription s
            LEFT JOIN waybill.consumer_offset o
              ON o.consumer = s.consumer AND o.topic = s.topic AND o.partition = ?
            WHERE s.topic = ?
            """)
        .params(offset, partition.partition(), partition.topic())
        .query(Boolean.class)
        .single();
  }

  private static CompletableFuture<RecordMetadata> send(Object eventOrSent) {
    Sent sent = eventOrSent instanceof Sent given ? given : new Sent(eventOrSent);
    String type = TYPES.typeOf(sent.event().getClass()).name();
    var record =
        new ProducerRecord<>(
            Topics.DEFAULT.topicOf(type),
            TYPES.keyOf(sent.event()).getBytes(UTF_8),
            JSON.serialize(sent.event()));
    Map.of(
            HeaderNames.CE_ID,
            sent.id(),
            HeaderNames.SPEC_VERSION,
            "1.0",
            HeaderNames.SOURCE,
            "/payroll",
            HeaderNames.TYPE,
            type,
            HeaderNames.TIME,
            Instant.now())
        .forEach((name, value) -> record.headers().add(name, value.toString().getBytes(UTF_8)));
    var receipt = new CompletableFuture<RecordMetadata>();
    var _ =
        PRODUCER.send(
            record,
            (metadata, failure) -> {
              if (failure == null) {
                receipt.complete(metadata);
              } else {
                receipt.completeExceptionally(failure);
              }
            });
    return receipt;
  }

  private static KafkaProducer<byte[], byte[]> createTopics() {
    Map<String, Object> client =
        Map.of("bootstrap.servers", SharedServers.kafka().bootstrapServers());
    try (Admin admin = Admin.create(client)) {
      var topics =
          Stream.of(
                  "PaySlipCalculated",
                  "PaySlipIssued",
                  "PayrollCalculated",
                  "PayrollFrozen",
                  "PayrollUnfrozen",
                  "PayrollClosed")
              .map(type -> new NewTopic(Topics.DEFAULT.topicOf(type), 2, (short) 1));
      admin.createTopics(topics.toList()).all().toCompletionStage().toCompletableFuture().join();
    }
    return new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer());
  }
}
