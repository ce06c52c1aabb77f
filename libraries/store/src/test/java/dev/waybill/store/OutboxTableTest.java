package dev.waybill.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.servers.SharedServers;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class OutboxTableTest {
  private static final List<String> TEXTS =
      List.of("", "[]", "1000.10", "{\"a\":1,\"a\":2}", "🙂 \\ ' \" \n", "x".repeat(3000));
  private static final String URL = SharedServers.newDatabaseUrl();
  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    PGSimpleDataSource database = new PGSimpleDataSource();
    database.setUrl(URL);
    Migrations.migrate(database);
    connection = database.getConnection();
    connection.setAutoCommit(false);
  }

  @BeforeEach
  void startEmpty() throws SQLException {
    connection.rollback();
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void javaAndSqlBothReadBackWhatWasWrittenWhateverTheShape() throws SQLException {
    Random random = new Random(7);
    List<OutboxEvent> events = new ArrayList<>();
    for (int size : List.of(1, 15, 16, 700, 2500)) {
      List<OutboxEvent> call = Stream.generate(() -> anyEvent(random)).limit(size).toList();
      OutboxTable.append(connection, call);
      events.addAll(call);
    }
    List<String> written =
        events.stream()
            .map(e ->
                line(
                    e.id(),
                    "/" + e.aggregateType(),
                    e.type(),
                    e.key(),
                    e.payload(),
                    e.headers().get("tenant")))
            .toList();

    assertThat(messages().stream().map(OutboxTableTest::line)).isEqualTo(written);
    assertThat(
            Sql.query(
                connection,
                """
                SELECT id, '/' || aggregatetype, type, aggregateid,
                  coalesce(convert_to(payload, 'UTF8'), payload_binary), headers ->> 'tenant'
                FROM waybill.event ORDER BY sequence
                """,
                r ->
                    line(
                        r.getObject(1, UUID.class),
                        r.getString(2),
                        r.getString(3),
                        r.getString(4),
                        r.getBytes(5),
                        r.getString(6))))
        .isEqualTo(written);
    assertThat(column("SELECT sequence FROM waybill.event ORDER BY sequence"))
        .isEqualTo(messages().stream().map(m -> header(m, "ce_sequence")).toList());
    assertThat(column("SELECT id FROM waybill.outbox")).hasSizeLessThan(events.size() / 10);
    for (int i = 0; i < events.size(); i += 97) {
      String id = events.get(i).id().toString();
      assertThat(column("SELECT id FROM waybill.find_event('" + id + "')")).containsExactly(id);
    }
  }

  /** Users' tables hold rows like this one. Every later release has to read it. */
  @Test
  void readsBundleFormat1() throws SQLException {
    UUID one = new UUID(0, 1);
    UUID two = new UUID(0, 2);
    UUID three = new UUID(0, 3);
    String bundle = one + "|a||||t|[1]#" + two + "|b|Other|other|{}|b|AP8=#" + three + "|c||||n|";
    Sql.execute(
        connection,
        """
        INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload, headers, bundle, last_id, event_count)
        VALUES (?, 'thing', '', 'Made', translate(?, '|#', E'\\x1f\\x1e'), '{"tenant": "t"}', 1, ?, 3)
        """,
        one,
        bundle,
        three);

    assertThat(messages().stream().map(OutboxTableTest::line))
        .containsExactly(
            line(one, "/thing", "Made", "a", "[1]".getBytes(UTF_8), "t"),
            line(two, "/other", "Other", "b", new byte[] {0, -1}, null),
            line(three, "/thing", "Made", "c", null, "t"));
    assertThat(messages().stream().map(message -> header(message, "content-type")))
        .containsExactly("application/json", "application/octet-stream", null);
  }

  @Test
  void aPlainRowsHeadersMayBeAnyJsonButCannotReplaceTheDerivedOnes() throws SQLException {
    Sql.execute(
        connection,
        """
        INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload, headers)
        VALUES (gen_random_uuid(), 'a', 'k', 'Made', '',
          '{"n": 1.50, "list": [1, {"a": 2}], "none": null, "ce_type": "Forged", "content-type": "text/csv"}')
        """);

    Message message = messages().getFirst();
    assertThat(
            Stream.of("n", "list", "none", "ce_type", "content-type").map(n -> header(message, n)))
        .containsExactly("1.50", "[1, {\"a\": 2}]", null, "Made", "text/csv");
  }

  @Test
  void writesNoBundleWhereAConstraintAsksForPlainRows() throws SQLException {
    Sql.execute(
        connection,
        "ALTER TABLE waybill.outbox ADD CONSTRAINT plain_rows_only CHECK (bundle IS NULL)");
    Random random = new Random(1);
    OutboxTable.append(connection, Stream.generate(() -> anyEvent(random)).limit(200).toList());

    assertThat(column("SELECT id FROM waybill.outbox")).hasSize(200);
  }

  @Test
  void writesBundlesWhenTheDriverSendsNoTypes() throws SQLException {
    byte[] payload = ("'" + "x".repeat(3000)).getBytes(UTF_8);
    List<OutboxEvent> events =
        Stream.generate(
                () -> new OutboxEvent(UUID.randomUUID(), "a", "k", "T", payload, true, Map.of()))
            .limit(100)
            .toList();
    try (Connection simple = DriverManager.getConnection(URL + "&preferQueryMode=simple")) {
      simple.setAutoCommit(false);
      OutboxTable.append(simple, events);

      assertThat(Sql.query(simple, "SELECT payload FROM waybill.event", row -> row.getString(1)))
          .hasSize(100)
          .containsOnly(new String(payload, UTF_8));
    }
  }

  @Test
  void refusesARowThatTheRelayCouldNotHoldWithoutQuotingIt() {
    byte[] payload = "salary".repeat(2_000_000).getBytes(UTF_8);
    OutboxEvent huge = new OutboxEvent(UUID.randomUUID(), "a", "k", "T", payload, true, Map.of());

    assertThatThrownBy(() -> OutboxTable.append(connection, List.of(huge)))
        .hasMessageContaining("row_is_at_most_10_mib")
        .hasMessageNotContaining("salary")
        .hasNoCause();
  }

  private static OutboxEvent anyEvent(Random random) {
    int kind = random.nextInt(10);
    byte[] binary = {0, 0x1e, 0x1f, (byte) random.nextInt()};
    String separator = random.nextInt(200) == 0 ? "\u001e\u001f" : "";
    String text = TEXTS.get(random.nextInt(TEXTS.size())) + separator;
    return new OutboxEvent(
        new UUID(random.nextLong(), random.nextLong()),
        "aggregate" + random.nextInt(2),
        random.nextInt(200) == 0 ? "\u001f" : TEXTS.get(random.nextInt(5)),
        "Type" + random.nextInt(2),
        kind == 0 ? null : kind == 1 ? binary : text.getBytes(UTF_8),
        kind > 1,
        random.nextBoolean() ? Map.of() : Map.of("tenant", "t\u001e" + random.nextInt(2)));
  }

  private static List<Message> messages() throws SQLException {
    return Sql.query(connection, "SELECT * FROM waybill.outbox ORDER BY seq", OutboxRow::read)
        .stream()
        .flatMap(row -> row.messages().stream())
        .toList();
  }

  private static List<String> column(String sql) throws SQLException {
    return Sql.query(connection, sql, row -> row.getString(1));
  }

  private static String header(Message message, String name) {
    return message.headers().stream()
        .filter(header -> header.name().equals(name))
        .map(header -> new String(header.value(), UTF_8))
        .reduce((_, _) -> "sent twice")
        .orElse(null);
  }

  private static String line(Message m) {
    String key = new String(m.key(), UTF_8);
    return line(m.id(), header(m, "ce_source"), m.type(), key, m.value(), header(m, "tenant"));
  }

  private static String line(
      UUID id, String source, String type, String key, byte[] payload, String tenant) {
    String bytes = payload == null ? "tombstone" : HexFormat.of().formatHex(payload);
    return String.join(" ", id.toString(), source, type, key, bytes, tenant);
  }
}
