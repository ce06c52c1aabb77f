package dev.waybill.systemtests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.clients.admin.TransactionState.COMPLETE_COMMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.events.HeaderNames;
import dev.waybill.servers.KafkaCluster;
import dev.waybill.servers.KafkaServer;
import dev.waybill.store.Sql;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableRunnable;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A transaction ends while some of its partitions have no leader, and the broker never marks it
 * there (KAFKA-20734). A lock on the held events stops the relay between its sends and its commit.
 */
@Tag("slow")
class OfflinePartitionIT {
  private static final int FRAGILE_BROKER = 3;
  private static final String LONG_LEASE = "60s";
  private static final Keys EVEN_KEY = Keys.only(Keys.QUIET.first());
  private static final Keys ODD_KEY = Keys.only(Keys.QUIET.first() + 1);
  private static final String LOCK_HOLDS = "LOCK TABLE waybill.held_event IN SHARE MODE";
  private static final String LOCK_RELEASES = "SELECT FROM waybill.held_event FOR UPDATE";

  private static KafkaCluster cluster;

  /** The topics whose only replica is on the broker that stops. */
  enum Offline {
    EVENTS,
    POSITION,
    EVERYTHING;

    List<String> topics(Rig rig) {
      List<String> events = rig.ledger().events().topics();
      String position = new RelayRow(rig).positionTopic();
      return switch (this) {
        case EVENTS -> List.of(events.get(0));
        case POSITION -> List.of(position);
        case EVERYTHING -> List.of(events.get(0), events.get(1), position);
      };
    }
  }

  @BeforeAll
  static void startCluster() {
    cluster = KafkaCluster.start(Rig.directory("OfflineBrokers"));
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @ParameterizedTest
  @EnumSource
  void whatWasCommittedArrivesOnceWithNoFurtherEvent(Offline offline) throws SQLException {
    try (Rig rig = start("Committed" + offline, offline, LONG_LEASE)) {
      var parking = new Parking(rig, ODD_KEY);
      try (Connection lock = lock(rig, LOCK_HOLDS)) {
        parking.writeOversized();
        awaitBlocked(rig);
        abortOthersRecordsAmongTheRelays(rig);
        commitWhileOffline(rig, offline, lock);
      }

      rig.audit().awaitDelivery(Keys.BUSY);
      parking.raiseLimitAndRetry();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"EVENTS", "POSITION"})
  void whatWasAbortedIsNeverSeen(Offline offline) throws SQLException {
    try (Rig rig = start("Aborted" + offline, offline, LONG_LEASE)) {
      var parking = new Parking(rig, ODD_KEY);
      try (Connection lock = lock(rig, LOCK_HOLDS)) {
        parking.writeOversized();
        awaitBlocked(rig);
        whileOffline(
            rig, offline, cluster.broker(FRAGILE_BROKER)::stop, new Brokers(rig)::fenceRelay);
        // Or the relay's search for the oversized event would abort the records by chance.
        parking.raiseLimit();
        lock.rollback();
      }

      rig.assertPromisesKept();
    }
  }

  @Test
  void aReleaseOfEventsThatHaveLeftTheOutboxArrivesOnce() throws SQLException {
    try (Rig rig = start("Released", Offline.EVENTS, LONG_LEASE)) {
      var parking = new Parking(rig, EVEN_KEY);
      parking.writeOversized();
      parking.awaitParked();
      Wait.until("clean-up", () -> !rig.database().finds("SELECT FROM waybill.outbox"));
      parking.raiseLimit();
      try (Connection lock = lock(rig, LOCK_RELEASES)) {
        parking.retry();
        awaitBlocked(rig);
        commitWhileOffline(rig, Offline.EVENTS, lock);
      }

      rig.audit().awaitDelivery(EVEN_KEY);
      rig.assertPromisesKept();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBrokerThatKeepsGoingAwayUnderLoad(Offline offline) {
    try (Rig rig = start("Load" + offline, offline, "5s")) {
      KafkaServer fragile = cluster.broker(FRAGILE_BROKER);
      rig.underLoad(
          8,
          () -> {
            for (Runnable stop : List.<Runnable>of(fragile::stop, fragile::kill, fragile::stop)) {
              rig.audit().awaitMore(500);
              whileOffline(rig, offline, stop, rig.relay()::awaitDown);
              rig.audit().awaitDelivery(Keys.BUSY);
            }
          });

      rig.assertPromisesKept();
      assertThat(rig.relay().log()).doesNotContain("PostgreSQL at");
    }
  }

  private static Rig start(String name, Offline offline, String lease) {
    var rig = new Rig(name, cluster.bootstrapServers());
    List<NewTopic> topics =
        offline.topics(rig).stream()
            .map(topic -> new NewTopic(topic, Map.of(0, List.of(FRAGILE_BROKER))))
            .map(topic -> topic.configs(Map.of("min.insync.replicas", "1")))
            .toList();
    new Brokers(rig).call(admin -> admin.createTopics(topics).all().get());
    rig.startRelay("waybill.relay.lease=" + lease, "waybill.relay.retention=0s");
    rig.assertPromisesKept();
    return rig;
  }

  private static Connection lock(Rig rig, String sql) throws SQLException {
    Connection connection = rig.database().begin();
    Sql.execute(connection, sql);
    return connection;
  }

  private static void awaitBlocked(Rig rig) {
    Wait.until(
        "the relay to wait for the lock",
        () -> rig.database().finds("SELECT FROM pg_locks WHERE NOT granted"));
  }

  /** Another database's event with the same row number, and a replay. Neither is the relay's. */
  private static void abortOthersRecordsAmongTheRelays(Rig rig) {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", rig.kafka(), "transactional.id", "another");
    String lastRow = " FROM waybill.outbox ORDER BY seq DESC LIMIT 1";
    String sequence =
        rig.database().text("SELECT era || '.' || lpad(seq::text, 15, '0') || '.000'" + lastRow);
    try (var other =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      other.initTransactions();
      other.beginTransaction();
      for (Map<String, String> headers :
          List.of(
              Map.of(HeaderNames.ID, new UUID(1, 1).toString()),
              Map.of(
                  HeaderNames.ID,
                  rig.database().text("SELECT id" + lastRow),
                  HeaderNames.REPLAY,
                  "1"))) {
        var record = new ProducerRecord<>(rig.ledger().events().topic(0), 0, "key", "aborted");
        record.headers().add(HeaderNames.SEQUENCE, sequence.getBytes(UTF_8));
        headers.forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
        assertThat(other.send(record)).succeedsWithin(Wait.PATIENCE);
      }
      other.abortTransaction();
    }
  }

  private static void commitWhileOffline(Rig rig, Offline offline, Connection lock) {
    whileOffline(
        rig,
        offline,
        cluster.broker(FRAGILE_BROKER)::stop,
        () -> {
          lock.rollback();
          Wait.until(
              "the commit", () -> new Brokers(rig).relayProducer().state() == COMPLETE_COMMIT);
        });
  }

  private static void whileOffline(
      Rig rig, Offline offline, Runnable stop, FailableRunnable<Exception> steps) {
    List<String> topics = offline.topics(rig);
    stop.run();
    try {
      Wait.until(
          "the partitions to lose their leader",
          () ->
              new Brokers(rig)
                      .call(admin -> admin.describeTopics(topics).allTopicNames().get())
                      .values()
                      .stream()
                      .allMatch(topic -> topic.partitions().getFirst().leader() == null));
      Failable.run(steps);
    } finally {
      cluster.broker(FRAGILE_BROKER).restart();
    }
  }
}
