package dev.waybill.systemtests.payroll;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.events.Amounts;
import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.SharedServers;
import dev.waybill.systemtests.harness.Checkout;
import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.Wait;
import java.io.File;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The inbox resumes from the position in its database, so a restart alone skips what was committed
 * there. To have those events delivered again, the test sets that position back to Kafka's.
 */
class ConsumerCrashIT {
  private static final int EMPLOYEES = 2_000;
  private static final YearMonth FIRST = YearMonth.of(2026, 4);

  private record Crash(String consumer, boolean resumeFromKafka) {}

  private final PayrollSystem system = new PayrollSystem("consumer-crash");
  private final Database database = system.database();
  private final Admin admin =
      Admin.create(Map.of("bootstrap.servers", SharedServers.kafka().bootstrapServers()));
  private final List<Service> lives = new ArrayList<>();

  @AfterEach
  void stop() {
    admin.close();
    system.close();
  }

  @Test
  void totalsHoldThroughKillsBetweenTheDatabaseCommitAndKafkas() throws Exception {
    var crashes =
        List.of(new Crash("tax", true), new Crash("finance", true), new Crash("finance", false));
    var published = new ArrayList<Amounts>();
    var toRedeliver = new HashMap<Integer, List<String>>();

    for (Crash crash : crashes) {
      published.add(MadeUpMonth.publish(system, FIRST.plusMonths(lives.size()), EMPLOYEES));
      List<String> lastPoll = runUntilHalted(crash.consumer());
      Map<TopicPartition, Long> lagging = kafkaOffsetsBehindTheDatabases(crash.consumer());
      assertThat(lagging).as("offsets that Kafka never got").isNotEmpty();
      if (crash.resumeFromKafka()) {
        lagging.forEach((partition, offset) -> rewind(crash.consumer(), partition, offset));
        toRedeliver.put(lives.size() - 1, lastPoll);
      }
    }
    start("nobody").awaitUp();
    system.awaitConsumers(crashes.size());

    toRedeliver.forEach((life, ids) ->
        assertThat(polledAfter(life, crashes.get(life).consumer()).containsAll(ids))
            .as("redelivered after crash %d", life)
            .isTrue());
    assertMonths("tax.month_total", "payslips, tax", published, Amounts::tax);
    assertMonths(
        "(SELECT month, count(*), sum(tax) FROM tax.payslip GROUP BY 1) t",
        "count, sum",
        published,
        Amounts::tax);
    assertMonths("finance.month_total", "payslips, net", published, Amounts::net);
    assertMonths("analytics.month_total", "headcount, gross", published, Amounts::gross);
    assertThat(database.texts("SELECT status FROM finance.month_total")).containsOnly("COMPLETE");
    assertThat(database.number("SELECT count(*) FROM notification.mail"))
        .isEqualTo((long) EMPLOYEES * crashes.size());
    assertThat(database.texts("SELECT cause FROM waybill.held")).isEmpty();
  }

  /** Returns the ids of the consumer's last poll, having checked that its database has them. */
  private List<String> runUntilHalted(String consumer) {
    JavaProcess process = start(consumer).process();
    assertThat(process.awaitExit(Wait.PATIENCE))
        .as("exit code, see %s", process.log())
        .isEqualTo(HaltingConsumers.HALTED);
    List<List<String>> polls = HaltingConsumers.polls(process.output(), consumer);
    List<String> last = polls.getLast();
    assertThat(
            database.number(
                "SELECT count(*) FROM waybill.processed_event WHERE consumer = ? AND event_id = ANY"
                    + " (string_to_array(?, ',')::uuid[])",
                consumer,
                String.join(",", last)))
        .isEqualTo(last.size());
    return last;
  }

  private Service start(String victim) {
    String classPath =
        Checkout.resolve("system-tests/target/test-classes")
            + File.pathSeparator
            + PayrollSystem.CONSUMERS;
    var jvm =
        JavaProcess.mainClass(HaltingConsumers.class.getName(), classPath)
            .quickStart()
            .jvm("-D" + HaltingConsumers.VICTIM + "=" + victim)
            .args(
                "--waybill.inbox.defaults.batch-size=200",
                "--waybill.inbox.kafka.session.timeout.ms=6000");
    lives.add(system.start("consumers-" + lives.size(), jvm));
    return lives.getLast();
  }

  private Map<TopicPartition, Long> kafkaOffsetsBehindTheDatabases(String consumer)
      throws Exception {
    Map<TopicPartition, OffsetAndMetadata> committed =
        admin
            .listConsumerGroupOffsets(system.groupOf(consumer))
            .partitionsToOffsetAndMetadata()
            .get();
    var lagging = new HashMap<TopicPartition, Long>();
    for (var place :
        database.query(
            "SELECT topic, partition, next_offset FROM waybill.consumer_offset WHERE consumer = ?",
            row -> Map.entry(new TopicPartition(row.getString(1), row.getInt(2)), row.getLong(3)),
            consumer)) {
      long offset = committed.getOrDefault(place.getKey(), new OffsetAndMetadata(0)).offset();
      if (offset < place.getValue()) {
        lagging.put(place.getKey(), offset);
      }
    }
    return lagging;
  }

  private void rewind(String consumer, TopicPartition partition, long offset) {
    database.execute(
        "UPDATE waybill.consumer_offset SET next_offset = ? WHERE consumer = ? AND topic = ? AND"
            + " partition = ?",
        offset,
        consumer,
        partition.topic(),
        partition.partition());
  }

  private Set<String> polledAfter(int life, String consumer) {
    return lives.stream()
        .skip(life + 1L)
        .flatMap(later -> HaltingConsumers.polls(later.process().output(), consumer).stream())
        .flatMap(List::stream)
        .collect(Collectors.toSet());
  }

  private void assertMonths(
      String table,
      String countAndSum,
      List<Amounts> months,
      Function<Amounts, BigDecimal> amount) {
    assertThat(
            database.texts(
                "SELECT concat_ws(' ', %s) FROM %s ORDER BY month".formatted(countAndSum, table)))
        .as(table)
        .isEqualTo(months.stream().map(totals -> EMPLOYEES + " " + amount.apply(totals)).toList());
  }
}
