package dev.waybill.systemtests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.KafkaServer;
import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import dev.waybill.store.held.OperatorRequests;
import dev.waybill.systemtests.harness.Findings.Kind;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.LedgerEvents;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import dev.waybill.systemtests.harness.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedRig.class)
class ParkingIT {
  private static final Keys HELD = Keys.only(Keys.QUIET.first());
  private static final String MAX_BYTES = "max.message.bytes";

  @Test
  void anEventTooLargeForItsTopicIsParkedAndItsNeighboursAreNot(Rig rig) {
    parkOversized(rig);

    raiseLimitAndRetry(rig);
  }

  @Test
  @Tag("slow")
  void parkedEventsOutliveTheirLeaderAndItsSlot(Rig rig) {
    parkOversized(rig);
    rig.whileRelayIsAway(
        () -> {
          rig.relay().killAndRestart();
          rig.write(Writer.MIXED, HELD);
          rig.dropSlot();
        });
    assertOnlyHeldEventsAreMissing(rig);

    raiseLimitAndRetry(rig);
  }

  @Test
  @Tag("slow")
  void aRestoreThatLosesParkedEventsHaltsTheRelay() {
    try (Rig rig = SharedRig.apart("LostParked")) {
      rig.startRelay();
      rig.assertPromisesKept();
      rig.whileRelayIsAway(
          () -> {
            writeOversized(rig);
            rig.postgres().copyTo(rig.dir().resolve("backup"));
          });
      awaitParked(rig);

      rig.whileRelayIsAway(() -> rig.replaceDatabase(() -> rig.startPostgres("backup")));

      assertThat(new RelayRow(rig).awaitHalt()).contains("waybill resume");
    }
  }

  @Test
  @Tag("slow")
  void anEventWithAnIllegalTopicNameIsParkedUntilItIsRouted() {
    try (Rig rig = SharedRig.apart("Misnamed")) {
      rig.startRelay();
      writeMisnamed(rig, "1");
      writeMisnamed(rig, "2");
      assertThat(awaitParked(rig)).contains("illegal topic name");
      rig.assertPromisesKept();

      rig.relay().close();
      rig.startRelay("waybill.topics.routes[Pay/Run]=pay-run");
      writeMisnamed(rig, "3");
      rig.assertPromisesKept();
      retry(rig);

      assertThat(Received.from(rig, "pay-run", 3))
          .extracting(record -> new String(record.value(), UTF_8))
          .containsExactly("1", "2", "3");
    }
  }

  @Test
  @Tag("slow")
  void eventsThatTheRelayMayNotWriteAreParkedUntilItMay() {
    var settings =
        Map.of(
            "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "allow.everyone.if.no.acl.found", "true");
    try (KafkaServer kafka = KafkaServer.start(Rig.directory("ForbiddenBroker"), settings);
        Rig rig = new Rig("Forbidden", kafka.bootstrapServers())) {
      String topic = rig.ledger().events().topic(HELD.first());
      AclBinding allowAll = acl(topic, AclOperation.ALL, AclPermissionType.ALLOW);
      AclBinding denyWrite = acl(topic, AclOperation.WRITE, AclPermissionType.DENY);
      var brokers = new Brokers(rig);
      brokers.call(admin -> admin.createAcls(List.of(allowAll, denyWrite)).all().get());
      rig.startRelay().awaitUp();

      rig.write(Writer.MIXED, new Keys(HELD.first(), 2));
      assertThat(awaitParked(rig)).containsIgnoringCase("authoriz");
      Keys otherTopics = Keys.only(HELD.first() + 1);
      rig.write(Writer.MIXED, otherTopics);
      rig.audit().awaitDelivery(otherTopics);

      brokers.call(admin -> admin.deleteAcls(List.of(denyWrite.toFilter())).all().get());
      rig.write(Writer.MIXED, HELD);
      retry(rig);
      rig.assertPromisesKept();
    }
  }

  private static void parkOversized(Rig rig) {
    OutboxEvent oversized = writeOversized(rig);
    assertThat(awaitParked(rig)).containsIgnoringCase("large");
    String parked =
        """
        SELECT e.value FROM waybill.held h JOIN waybill.held_event e USING (position)
        WHERE h.status = 'parked'
        """;
    assertThat(rig.database().query(parked, row -> row.getBytes(1)))
        .containsExactly(oversized.payload());
    rig.write(Writer.MIXED, HELD);
    assertOnlyHeldEventsAreMissing(rig);
  }

  /** In the middle of a bundle, with events of its own key and of every other on both sides. */
  private static OutboxEvent writeOversized(Rig rig) {
    new Brokers(rig).configure(rig.ledger().events().topic(HELD.first()), MAX_BYTES, "60000");
    List<OutboxEvent> events = new ArrayList<>();
    rig.database()
        .commit(
            connection -> {
              events.addAll(rig.ledger().raise(connection, Keys.ALL, 1));
              events.addAll(rig.ledger().raise(connection, HELD, 1, 150_000));
              events.addAll(rig.ledger().raise(connection, Keys.ALL, 1));
              OutboxTable.append(connection, events);
            });
    return events.get(Keys.ALL.count());
  }

  private static void assertOnlyHeldEventsAreMissing(Rig rig) {
    rig.writeSome();
    rig.audit().awaitDelivery(Keys.BUSY);
    new RelayRow(rig).awaitCheckpoint();
    assertThat(rig.database().texts("SELECT DISTINCT convert_from(key, 'UTF8') FROM waybill.held"))
        .containsExactly("key-" + HELD.first());
    assertThat(rig.audit().findings().counts())
        .isEqualTo(Map.of(Kind.LOST, rig.database().number("SELECT count(*) FROM waybill.held")));
  }

  private static void raiseLimitAndRetry(Rig rig) {
    new Brokers(rig).configure(rig.ledger().events().topic(HELD.first()), MAX_BYTES, "1048588");
    retry(rig);
    rig.write(Writer.MIXED, HELD);
    rig.assertPromisesKept();
    Wait.until("nothing to be held", () -> !rig.database().finds("SELECT FROM waybill.held"));
  }

  /** Returns the cause. */
  private static String awaitParked(Rig rig) {
    String parked = "SELECT cause FROM waybill.held WHERE owner = 'relay' AND status = 'parked'";
    Wait.until("an event to be parked", () -> rig.database().finds(parked));
    String cause = rig.database().text(parked);
    assertThat(cause).doesNotContain(LedgerEvents.SECRET);
    return cause;
  }

  private static void retry(Rig rig) {
    rig.database()
        .commit(
            connection ->
                assertThat(OperatorRequests.retry(connection, "relay", null, "test")).isPositive());
  }

  private static void writeMisnamed(Rig rig, String payload) {
    rig.database()
        .execute(
            """
            INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload)
            VALUES (gen_random_uuid(), 'run', 'april', 'Pay/Run', ?)
            """,
            payload);
  }

  private static AclBinding acl(String topic, AclOperation operation, AclPermissionType type) {
    return new AclBinding(
        new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
        new AccessControlEntry("User:*", "*", operation, type));
  }
}
