package dev.waybill.store.held;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.SharedServers;
import dev.waybill.store.Message;
import dev.waybill.store.Migrations;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class HeldEventsTest {
  private static final String URL = SharedServers.newDatabaseUrl();

  private final String owner = UUID.randomUUID().toString();
  private final HeldEvents held = new HeldEvents(owner);
  private final HeldLookup lookup = new HeldLookup(owner);
  private Connection connection;

  @BeforeAll
  static void migrate() {
    var dataSource = new PGSimpleDataSource();
    dataSource.setUrl(URL);
    Migrations.migrate(dataSource);
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection(URL);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void keepsARecordByteForByte() throws SQLException {
    var headers =
        List.of(new Message.Header("a\0", new byte[] {0, -1}), new Message.Header("a\0", null));
    var whole =
        new Delivery(
            "t",
            3,
            4,
            5,
            true,
            new Message(UUID.randomUUID(), "T", new byte[] {0}, new byte[] {-1, 0}, headers));
    var bare = new Delivery("t", new Message(UUID.randomUUID(), "T", null, null, List.of()));

    held.hold(connection, List.of(whole, bare), null);

    assertThat(held.due(connection, 9, 99))
        .extracting(HeldEvent::delivery)
        .usingRecursiveFieldByFieldElementComparator()
        .containsExactlyInAnyOrder(whole, bare);
  }

  @Test
  void aFailedKeyWaitsWhileOthersAreDueAndIsFreeOnceEmpty() throws SQLException {
    Delivery first = event("a", "1");
    Delivery other = event("b", "2");
    held.hold(connection, List.of(first, other, event("a", "3")), null);
    HeldEvent head =
        held.due(connection, 9, 99).stream()
            .filter(e -> valueOf(e).equals("1"))
            .findAny()
            .orElseThrow();

    held.fail(connection, List.of(first.key()), "Broken", null);

    assertThat(due()).containsExactly("2");
    assertThat(lookup.counts(connection)).isEqualTo(new HeldLookup.Counts(3, 1));
    assertThat(lookup.isUnchanged(connection, head)).isFalse();
    releaseDue();
    assertThat(lookup.hasWork(connection)).isFalse();
    assertThat(held.among(connection, List.of(first.key(), other.key())))
        .containsExactly(first.key());

    assertThat(OperatorRequests.retry(connection, owner, first.message().id(), "ann")).isOne();
    assertThat(due()).containsExactly("1", "3");
    releaseDue();
    assertThat(held.isEmpty(connection)).isTrue();
  }

  @Test
  void discardingFreesAKeyOnlyIfTheEventWasItsFirst() throws SQLException {
    List<Delivery> events = List.of(event("a", "1"), event("a", "2"), event("a", "3"));
    held.hold(connection, events, null);
    held.fail(connection, List.of(events.get(0).key()), "Broken", Duration.ofHours(1));

    discard(events.get(1));
    assertThat(due()).isEmpty();
    discard(events.get(0));
    assertThat(due()).containsExactly("3");
  }

  @Test
  void aBatchIsBoundedInEventsAndBytesButNeverEmpty() throws SQLException {
    held.hold(connection, List.of(event("a", "11"), event("a", "22"), event("a", "33")), null);

    assertThat(held.due(connection, 2, 99)).hasSize(2);
    assertThat(held.due(connection, 9, 4)).hasSize(2);
    assertThat(held.due(connection, 9, 1)).hasSize(1);
  }

  @Test
  void settlingUndoesWhatKafkaDidNotCommitAndFinishesTheRest() throws SQLException {
    held.hold(connection, List.of(event("a", "1"), event("a", "2")), 1L);
    List<HeldEvent> queue = held.due(connection, 9, 99);
    Stamps.release(connection, new long[] {queue.get(0).position()}, 2);
    Stamps.release(connection, new long[] {queue.get(1).position()}, 3);
    held.hold(connection, List.of(event("b", "3")), 3L);

    Stamps.settle(connection, 2);
    Stamps.settle(connection, 3);

    assertThat(due()).containsExactly("2");
    releaseDue();
    assertThat(held.isEmpty(connection)).isTrue();
  }

  private void discard(Delivery event) throws SQLException {
    assertThat(OperatorRequests.discard(connection, owner, event.message().id(), "ann", "Why"))
        .isTrue();
    assertThat(lookup.hasWork(connection)).isTrue();
    assertThat(held.discardAsAsked(connection)).isOne();
  }

  private void releaseDue() throws SQLException {
    held.release(
        connection, held.due(connection, 9, 99).stream().mapToLong(HeldEvent::position).toArray());
  }

  private List<String> due() throws SQLException {
    return held.due(connection, 9, 99).stream().map(HeldEventsTest::valueOf).toList();
  }

  private static String valueOf(HeldEvent event) {
    return new String(event.delivery().message().value(), UTF_8);
  }

  private static Delivery event(String key, String value) {
    return new Delivery(
        "t",
        new Message(UUID.randomUUID(), "T", key.getBytes(UTF_8), value.getBytes(UTF_8), List.of()));
  }
}
