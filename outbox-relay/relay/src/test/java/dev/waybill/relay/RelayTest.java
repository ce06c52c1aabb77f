package dev.waybill.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.relay.RelayStatus.Role;
import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import dev.waybill.store.Sql;
import dev.waybill.store.held.HeldEvents;
import dev.waybill.store.held.OperatorRequests;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RelayTest {
  private final Pipeline pipeline = new Pipeline();

  RelayTest() throws SQLException {}

  @AfterEach
  void close() throws SQLException {
    pipeline.close();
  }

  @Test
  void theTableAndTheStreamGiveTheRecordsThatTheViewShows() throws SQLException {
    writeBothShapes();
    Relay relay = pipeline.startRelay();
    pipeline.awaitAllSent();
    writeBothShapes();
    pipeline.awaitAllSent();

    List<ConsumerRecord<byte[], byte[]>> records = pipeline.read("Made");
    assertThat(records.stream().map(record -> headers(record).get("ce_sequence") + value(record)))
        .hasSize(42)
        .isSorted()
        .isEqualTo(
            pipeline.column("SELECT sequence || payload FROM waybill.event ORDER BY sequence"));
    assertThat(headers(records.get(41)))
        .containsOnlyKeys(
            "id",
            "ce_id",
            "ce_sequence",
            "ce_specversion",
            "ce_source",
            "ce_type",
            "ce_time",
            "content-type",
            "tenant")
        .containsEntry("ce_source", "/big%20thing")
        .containsEntry("tenant", "zoë");
    assertThat(pipeline.column("SELECT count(relayed_by) FROM waybill.event"))
        .containsExactly("42");
    assertThat(relay.status().repairs()).isOne();
    assertThat(relay.status().terms()).isOne();
  }

  @Test
  void rowsThatAreStreamedTogetherKeepTheirOwnTimesAndSources() throws SQLException {
    pipeline.insert("Other", "k", "so that the first start's scan is over");
    pipeline.startRelay();
    pipeline.awaitAllSent();
    pipeline.column(
        """
        INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload, created_at)
        SELECT gen_random_uuid(), source, 'k', 'Made', '{}', at::timestamptz
        FROM (VALUES ('a', '1970-01-01 00:00Z'), ('a', '2026-06-30 23:59:59.000001+05:45'),
                     ('b', '2026-06-30 18:14:59.000001Z'), ('b', '2026-01-01 00:00:00.12Z')) v (source, at)
        RETURNING id
        """);
    pipeline.awaitAllSent();

    assertThat(pipeline.read("Made"))
        .map(record -> headers(record).get("ce_source") + " " + headers(record).get("ce_time"))
        .containsExactly(
            "/a 1970-01-01T00:00:00Z",
            "/a 2026-06-30T18:14:59.000001Z",
            "/b 2026-06-30T18:14:59.000001Z",
            "/b 2026-01-01T00:00:00.120Z");
  }

  @Test
  void anIdleLeaderKeepsItsTermAndMovesTheSlot() throws SQLException {
    Relay relay = pipeline.startRelay();
    pipeline.awaitColumn(
        "SELECT checkpoint_at > leader_since + interval '4 s' AND confirmed_lsn > created_lsn FROM"
            + " waybill.relay",
        "t");

    assertThat(relay.status().terms()).isOne();
    assertThat(relay.status().advancing()).isTrue();
  }

  @Test
  void aStandbyCarriesOnWithoutARepair() throws SQLException {
    Relay first = pipeline.startRelay();
    pipeline.insert("Made", "k", "1");
    pipeline.awaitAllSent();
    Relay second = pipeline.startRelay();
    await().until(() -> second.status().role() == Role.STANDBY);

    pipeline.insert("Made", "k", "2");
    first.close();
    pipeline.insert("Made", "k", "3");
    pipeline.awaitAllSent();

    assertThat(values("Made")).containsExactly("1", "2", "3");
    assertThat(second.status().repairs()).isZero();
  }

  @Test
  void aNewRouteFreesEventsWithAnIllegalNameInOrder() throws SQLException {
    Relay relay = pipeline.startRelay();
    pipeline.insert("not legal", "k", "1");
    pipeline.insert("not legal", "k", "2");
    pipeline.insert("x".repeat(100_000), "k", "too long a name to index");
    pipeline.insert("Made", "k", "flows");
    String statuses = "SELECT status FROM waybill.event ORDER BY seq";
    pipeline.awaitColumn(statuses, "parked", "waiting", "parked", "sent");
    relay.close();

    pipeline.insert("not legal", "k", "3");
    pipeline.startRelay(Map.of("not legal", pipeline.prefix + "Legal"), Duration.ofDays(1));
    pipeline.awaitColumn(statuses, "parked", "waiting", "parked", "sent", "waiting");
    OperatorRequests.retry(pipeline.connection, HeldEvents.RELAY, null, "test");
    pipeline.awaitColumn(statuses, "sent", "sent", "parked", "sent", "sent");

    assertThat(values("Legal")).containsExactly("1", "2", "3");
  }

  @Test
  void discardingAnOversizedEventFreesItsKey() throws SQLException {
    pipeline.startRelay();
    pipeline.insert("Made", "k", "1");
    UUID oversized =
        pipeline.insert(
            "Made",
            "k",
            String.join(
                "", pipeline.column("SELECT md5(n::text) FROM generate_series(1, 90000) n")));
    pipeline.insert("Made", "k", "3");
    pipeline.insert("Made", "other", "2");
    String statuses = "SELECT status FROM waybill.event ORDER BY seq";
    pipeline.awaitColumn(statuses, "sent", "parked", "waiting", "sent");

    OperatorRequests.discard(pipeline.connection, HeldEvents.RELAY, oversized, "test", "a mistake");
    pipeline.awaitColumn(statuses, "sent", "discarded", "sent", "sent");

    assertThat(values("Made")).containsExactly("1", "2", "3");
  }

  @Test
  void rowsRemovedBeforeTheyAreSentStillArriveAndAreThenCleanedUp() throws SQLException {
    pipeline.insert("Made", "k", "truncated");
    Sql.execute(pipeline.connection, "TRUNCATE waybill.outbox RESTART IDENTITY");
    pipeline.insert("Made", "k", "deleted");
    Sql.execute(pipeline.connection, "DELETE FROM waybill.outbox");
    pipeline.insert("Made", "k", "as written");
    Sql.execute(pipeline.connection, "UPDATE waybill.outbox SET payload = 'changed'");

    pipeline.startRelay(Map.of(), Duration.ZERO);
    pipeline.awaitColumn(
        "SELECT id FROM waybill.outbox UNION ALL SELECT id FROM waybill.outbox_removed");

    assertThat(values("Made")).containsExactly("truncated", "deleted", "as written");
  }

  @Test
  void aBinaryPayloadSurvivesTheServersOtherByteaFormat() throws SQLException {
    String database = pipeline.column("SELECT current_database()").getFirst();
    Sql.execute(pipeline.connection, "ALTER DATABASE " + database + " SET bytea_output = escape");
    pipeline.startRelay();
    pipeline.insert("Made", "k", "first");
    pipeline.awaitAllSent();
    byte[] payload = {'a', 0, -1, '\\'};
    OutboxTable.append(
        pipeline.connection,
        List.of(new OutboxEvent(UUID.randomUUID(), "a", "k", "Bytes", payload, false, Map.of())));
    pipeline.awaitAllSent();

    assertThat(pipeline.read("Bytes").getFirst().value()).isEqualTo(payload);
  }

  @Test
  void rowsLoadedFromADumpHaltTheRelayUntilAnOperatorAnswers() throws SQLException {
    Relay relay = pipeline.startRelay();
    pipeline.insert("Made", "k", "own");
    pipeline.awaitAllSent();
    Sql.execute(
        pipeline.connection,
        """
        INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload, run, xid)
        VALUES (gen_random_uuid(), 'a', 'k', 'Made', 'sent elsewhere', 1, 10),
               (gen_random_uuid(), 'a', 'k', 'Made', 'never sent', 1, 11);
        INSERT INTO waybill.relayed VALUES (1, '{[0,11)}')
        """);
    await().until(() -> relay.status().role() == Role.HALTED);
    assertThat(values("Made")).containsExactly("own");

    Sql.execute(pipeline.connection, "UPDATE waybill.relay SET resume_from = 'checkpoint'");
    pipeline.awaitAllSent();

    assertThat(values("Made")).containsExactly("own", "never sent");
  }

  @Test
  void aRelayOfACopyOfTheDatabaseHaltsThisOneRatherThanMakeItSkip() throws SQLException {
    Relay relay = pipeline.startRelay();
    pipeline.insert("Made", "k", "1");
    pipeline.awaitAllSent();
    try (Pipeline copy = new Pipeline()) {
      Sql.execute(
          copy.connection,
          "UPDATE waybill.relay SET installation = ?",
          Installation.of(pipeline.connection).id());
      Relay other = copy.startRelay();
      await().until(() -> relay.status().role() == Role.HALTED && other.status().healthy());

      assertThat(relay.status().problem()).contains("another copy of this database");
    }
  }

  private void writeBothShapes() throws SQLException {
    pipeline.insert("Made", "plain", "{\"amount\": 1000.10, \"face\": \"🙂\"}");
    Map<String, String> headers = Map.of("tenant", "zoë");
    OutboxTable.append(
        pipeline.connection,
        IntStream.range(0, 20)
            .mapToObj(n ->
                new OutboxEvent(
                    UUID.randomUUID(),
                    "big thing",
                    "k" + n,
                    "Made",
                    ("[" + n + "]").getBytes(UTF_8),
                    true,
                    headers))
            .toList());
  }

  private List<String> values(String type) {
    return pipeline.read(type).stream().map(RelayTest::value).toList();
  }

  private static String value(ConsumerRecord<byte[], byte[]> record) {
    return new String(record.value(), UTF_8);
  }

  private static Map<String, String> headers(ConsumerRecord<byte[], byte[]> record) {
    Map<String, String> headers = new LinkedHashMap<>();
    record
        .headers()
        .forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
    return headers;
  }
}
