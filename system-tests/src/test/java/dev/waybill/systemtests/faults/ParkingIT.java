package dev.waybill.systemtests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.KafkaServer;
import dev.waybill.store.OutboxEvent;
import dev.waybill.systemtests.harness.Findings.Kind;
import dev.waybill.systemtests.harness.Keys;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Writer;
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

  @Test
  void anEventTooLargeForItsTopicIsParkedAndItsNeighboursAreNot(Rig rig) {
    parkOversized(rig);

    new Parking(rig, HELD).raiseLimitAndRetry();
  }

  @Test
  @Tag("slow")
  void parkedEventsOutliveTheirLeaderAndItsSlot(Rig rig) {
    parkOversized(rig);
    rig.whileRelayIsAway(() -> {
      rig.relay().killAndRestart();
      rig.write(Writer.MIXED, HELD);
      rig.dropSlot();
    });
    assertOnlyHeldEventsAreMissing(rig);

    new Parking(rig, HELD).raiseLimitAndRetry();
  }

  @Test
  @Tag("slow")
  void aRestoreThatLosesParkedEventsHaltsTheRelay() {
    try (Rig rig = SharedRig.apart("LostParked")) {
      rig.startRelay();
      rig.assertPromisesKept();
      rig.whileRelayIsAway(() -> {
        new Parking(rig, HELD).writeOversized();
        rig.postgres().copyTo(rig.dir().resolve("backup"));
      });
      new Parking(rig, HELD).awaitParked();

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
      assertThat(new Parking(rig, HELD).awaitParked()).contains("illegal topic name");
      rig.assertPromisesKept();

      rig.relay().close();
      rig.startRelay("waybill.topics.routes[Pay/Run]=pay-run");
      writeMisnamed(rig, "3");
      rig.assertPromisesKept();
      new Parking(rig, HELD).retry();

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
      assertThat(new Parking(rig, HELD).awaitParked()).containsIgnoringCase("authoriz");
      Keys otherTopics = Keys.only(HELD.first() + 1);
      rig.write(Writer.MIXED, otherTopics);
      rig.audit().awaitDelivery(otherTopics);

      brokers.call(admin -> admin.deleteAcls(List.of(denyWrite.toFilter())).all().get());
      rig.write(Writer.MIXED, HELD);
      new Parking(rig, HELD).retry();
      rig.assertPromisesKept();
    }
  }

  private static void parkOversized(Rig rig) {
    OutboxEvent oversized = new Parking(rig, HELD).writeOversized();
    assertThat(new Parking(rig, HELD).awaitParked()).containsIgnoringCase("large");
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

  private static void assertOnlyHeldEventsAreMissing(Rig rig) {
    rig.writeSome();
    rig.audit().awaitDelivery(Keys.BUSY);
    new RelayRow(rig).awaitCheckpoint();
    assertThat(rig.database().texts("SELECT DISTINCT convert_from(key, 'UTF8') FROM waybill.held"))
        .containsExactly("key-" + HELD.first());
    assertThat(rig.audit().findings().counts())
        .isEqualTo(Map.of(Kind.LOST, rig.database().number("SELECT count(*) FROM waybill.held")));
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
