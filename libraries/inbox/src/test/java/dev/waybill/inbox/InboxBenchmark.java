package dev.waybill.inbox;

import static dev.waybill.inbox.Stage.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.events.EventIds;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.servers.PostgresServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Drains a backlog with one upsert per event, beside a plain Spring Kafka listener that takes a
 * transaction per record. It runs only when named: see docs/consuming.md.
 */
class InboxBenchmark {
  private static final String UPSERT =
      "INSERT INTO balance SELECT %s ON CONFLICT (account) DO UPDATE SET total = balance.total +"
          + " excluded.total";
  private static final String ONE = UPSERT.formatted("?, ?");
  private static final String MANY =
      UPSERT.formatted(
          "account, sum(n) FROM unnest(?::text[], ?::int[]) AS e (account, n) GROUP BY 1");

  private static final Instant BEGINNING = Instant.parse("2026-04-30T12:00:00Z");

  private static PostgresServer postgres;

  @RegisterExtension
  final Stage stage = new Stage(postgres.createDatabase("d" + System.nanoTime()));

  /** The shared server does not sync its commits, which is most of what a transaction costs. */
  @BeforeAll
  static void startPostgres(@TempDir Path dir) {
    postgres = PostgresServer.start(dir.resolve("postgres"));
  }

  @AfterAll
  static void stopPostgres() {
    postgres.close();
  }

  @ParameterizedTest
  @CsvSource({"PerRecord, 20000", "Single, 100000", "InLists, 600000"})
  void drain(String name, int events) throws ClassNotFoundException {
    stage.jdbc.execute(
        "CREATE TABLE balance (account text PRIMARY KEY, total bigint); CREATE TABLE seen (id uuid"
            + " PRIMARY KEY)");
    stage.set("own.topic", stage.topic("Posted", 6));
    stage
        .set("spring.kafka.consumer.group-id", stage.prefix)
        .set("spring.kafka.consumer.auto-offset-reset", "earliest");
    for (int from = 0; from < events; from += 10_000) {
      stage.send(IntStream.range(from, from + 10_000).mapToObj(this::event).toList());
    }

    var timed = (Timed) stage.run(Class.forName(getClass().getName() + "$" + name));
    await().atMost(Duration.ofMinutes(5)).until(() -> timed.count.get() == events);

    eventually(
        () ->
            assertThat(stage.jdbc.queryForObject("SELECT sum(total) FROM balance", Long.class))
                .isEqualTo(events));
    System.out.printf("%s: %,.0f events/s%n", name, timed.rateOfSecondHalf(events));
  }

  /** Like the relay's records from bundles of 200. */
  private ProducerRecord<byte[], byte[]> event(int number) {
    String account = "a" + number % 20_000;
    String json =
        "{\"account\":\"%s\",\"number\":1,\"note\":\"%s\"}".formatted(account, "x".repeat(310));
    String id = EventIds.rising().next().toString();
    String time = BEGINNING.plusMillis(number / 200).toString();
    return stage.record(
        "Posted",
        account,
        json,
        "id",
        id,
        "ce_id",
        id,
        "ce_sequence",
        "0".repeat(33),
        "ce_specversion",
        "1.0",
        "ce_source",
        "/account",
        "ce_type",
        "Posted",
        "ce_time",
        time,
        "content-type",
        "application/json");
  }

  abstract static class Timed {
    @Autowired JdbcTemplate jdbc;
    final AtomicInteger count = new AtomicInteger();
    private final ConcurrentSkipListMap<Integer, Long> reached = new ConcurrentSkipListMap<>();

    void handled(int events) {
      int total = count.get() + events;
      if (events > 1 || total % 1000 == 0) {
        reached.put(total, System.nanoTime());
      }
      count.set(total);
    }

    /** The first half warms the JVM up. */
    double rateOfSecondHalf(int events) {
      var from = reached.ceilingEntry(events / 2);
      return (events - from.getKey()) * 1e9 / (reached.get(events) - from.getValue());
    }
  }

  static class PerRecord extends Timed {
    private final JsonEventSerializer json = new JsonEventSerializer();
    @Autowired TransactionTemplate transaction;

    @KafkaListener(topics = "${own.topic}")
    void on(ConsumerRecord<String, String> record) {
      Posted event = json.deserialize(record.value().getBytes(UTF_8), Posted.class);
      String id = new String(record.headers().lastHeader("ce_id").value(), UTF_8);
      transaction.executeWithoutResult(
          status -> {
            if (jdbc.update("INSERT INTO seen VALUES (?::uuid) ON CONFLICT DO NOTHING", id) == 1) {
              jdbc.update(ONE, event.account(), event.number());
            }
          });
      handled(1);
    }
  }

  static class Single extends Timed {
    @Handler(consumer = "balance")
    void on(Posted event) {
      jdbc.update(ONE, event.account(), event.number());
      handled(1);
    }
  }

  static class InLists extends Timed {
    @Handler(consumer = "balance")
    void on(List<Posted> events) {
      jdbc.update(
          MANY,
          events.stream().map(Posted::account).toArray(String[]::new),
          events.stream().map(Posted::number).toArray(Integer[]::new));
      handled(events.size());
    }
  }
}
