package dev.waybill.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.servers.SharedServers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A test's own database and topics, and the applications that it starts on them. */
final class Stage implements AfterEachCallback {
  static final String BROKER = SharedServers.kafka().bootstrapServers();
  static final Admin ADMIN = Admin.create(Map.of("bootstrap.servers", BROKER));
  private static final KafkaProducer<byte[], byte[]> PRODUCER = producer(Map.of());
  private static final String JPA =
      "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration";

  @EnableAutoConfiguration
  static class Application {}

  final String prefix = UUID.randomUUID() + ".";
  final String url;
  final JdbcTemplate jdbc;
  private final Map<String, String> properties = new HashMap<>();
  private final List<ConfigurableApplicationContext> started = new ArrayList<>();
  private final Set<String> topics = new HashSet<>();

  Stage() {
    this(SharedServers.newDatabaseUrl());
  }

  Stage(String url) {
    this.url = url;
    jdbc = new JdbcTemplate(new DriverManagerDataSource(url));
    jdbc.execute(
        """
        CREATE TABLE ledger (line serial PRIMARY KEY, account text, number integer,
                             written_in xid8 DEFAULT pg_current_xact_id())
        """);
    set("spring.datasource.url", url);
    set("spring.kafka.bootstrap-servers", BROKER);
    set("spring.autoconfigure.exclude", JPA);
    set("spring.data.jpa.repositories.enabled", "false");
    set("waybill.topics.prefix", prefix);
    set("waybill.inbox.defaults.group-prefix", prefix);
  }

  static KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
    var settings = new HashMap<String, Object>(more);
    settings.putAll(Map.of("bootstrap.servers", BROKER, "batch.size", 262_144));
    return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  Stage set(String name, String value) {
    properties.put(name, value);
    return this;
  }

  Stage withJpa() {
    return set("spring.autoconfigure.exclude", "");
  }

  ConfigurableApplicationContext start(Class<?>... beans) {
    String[] arguments =
        properties.entrySet().stream().map(entry -> "--" + entry).toArray(String[]::new);
    var context =
        new SpringApplicationBuilder(Application.class)
            .sources(beans)
            .registerShutdownHook(false)
            .run(arguments);
    started.add(context);
    return context;
  }

  /** Starts an application, and returns the first of its beans. */
  <T> T run(Class<T> bean, Class<?>... others) {
    return start(Stream.concat(Stream.of(bean), Stream.of(others)).toArray(Class<?>[]::new))
        .getBean(bean);
  }

  <T> T bean(Class<T> type) {
    return started.getLast().getBean(type);
  }

  Inbox inbox() {
    return bean(Inbox.class);
  }

  Inbox.ConsumerStatus status() {
    return inbox().status().getFirst();
  }

  Inbox.ParkedEvent awaitParked() {
    return patiently()
        .until(() -> inbox().parked(Ledger.CONSUMER, 9), parked -> parked.size() == 1)
        .getFirst();
  }

  /** The type's topic, created if need be. */
  String topic(String type, int partitions) {
    if (topics.add(prefix + type)) {
      join(ADMIN.createTopics(List.of(new NewTopic(prefix + type, partitions, (short) 1))).all());
    }
    return prefix + type;
  }

  void deleteTopic(String type) {
    join(ADMIN.deleteTopics(List.of(prefix + type)).all());
    topics.remove(prefix + type);
  }

  /** A record with only the headers given, as names and values in turn. */
  ProducerRecord<byte[], byte[]> record(String type, String key, String value, String... headers) {
    var record = new ProducerRecord<>(topic(type, 1), bytes(key), bytes(value));
    for (int i = 0; i < headers.length; i += 2) {
      record.headers().add(headers[i], bytes(headers[i + 1]));
    }
    return record;
  }

  /** A record as the relay writes it. Later headers override earlier ones. */
  ProducerRecord<byte[], byte[]> event(String type, String key, String json, String... headers) {
    Stream<String> usual =
        Stream.of(
            "ce_specversion",
            "1.0",
            "ce_id",
            UUID.randomUUID().toString(),
            "ce_type",
            type,
            "ce_time",
            Instant.now().toString());
    return record(type, key, json, Stream.concat(usual, Stream.of(headers)).toArray(String[]::new));
  }

  ProducerRecord<byte[], byte[]> posted(String account, int number, String... headers) {
    return event(
        "Posted",
        account,
        "{\"account\":\"%s\",\"number\":%d}".formatted(account, number),
        headers);
  }

  /** Posts the numbers from one up to, but not including, another, to so many accounts in turn. */
  void post(int from, int to, int accounts) {
    send(IntStream.range(from, to).mapToObj(n -> posted("a" + n % accounts, n)).toList());
  }

  void send(ProducerRecord<byte[], byte[]> record) {
    send(List.of(record));
  }

  void send(List<ProducerRecord<byte[], byte[]>> records) {
    var sent = records.stream().map(PRODUCER::send).toList();
    PRODUCER.flush();
    sent.forEach(Stage::join);
  }

  /** In one Kafka transaction, so that one poll brings them all. */
  void sendAtomically(List<ProducerRecord<byte[], byte[]>> records) {
    try (var producer = producer(Map.of("transactional.id", prefix))) {
      producer.initTransactions();
      producer.beginTransaction();
      records.stream().map(producer::send).toList().forEach(Stage::join);
      producer.commitTransaction();
    }
  }

  List<Integer> numbers() {
    return jdbc.queryForList("SELECT number FROM ledger ORDER BY line", Integer.class);
  }

  long count(String from) {
    return jdbc.queryForObject("SELECT count(*) FROM " + from, Long.class);
  }

  void awaitNumbers(Integer... expected) {
    eventually(() -> assertThat(numbers()).containsExactly(expected));
  }

  /** Awaits this many rows, and checks that they are all different and each account's in order. */
  void awaitLedgerOf(int rows) {
    eventually(() -> assertThat(count("ledger")).isEqualTo(rows));
    assertThat(count("(SELECT DISTINCT number FROM ledger) d")).isEqualTo(rows);
    assertThat(
            count(
                "(SELECT number < lag(number) OVER (PARTITION BY account ORDER BY line) AS late"
                    + " FROM ledger) l WHERE late"))
        .isZero();
  }

  static void eventually(ThrowingRunnable assertion) {
    patiently().untilAsserted(assertion);
  }

  static ConditionFactory patiently() {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofSeconds(Long.getLong("patience", 60)));
  }

  static <T> T join(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  private static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  void stopAll() {
    started.forEach(ConfigurableApplicationContext::close);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    stopAll();
  }
}
