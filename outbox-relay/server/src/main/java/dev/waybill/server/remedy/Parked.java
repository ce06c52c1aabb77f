package dev.waybill.server.remedy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.Inboxes;
import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.access.Rows;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.access.Verdict;
import dev.waybill.server.audit.Contents;
import dev.waybill.store.Message;
import dev.waybill.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Events that the relay or a consumer could not deliver.
 *
 * @param unlisted how many more are parked or being retried
 */
public record Parked(Verdict verdict, List<Item> events, long unlisted, List<Unreached> unchecked)
    implements Report {

  /**
   * A held event.
   *
   * @param status parked, retrying, or waiting behind an earlier event of its key
   * @param behind how many later events of its key wait for it
   * @param contents given when a single event was asked for
   */
  public record Item(
      String owner,
      UUID id,
      String type,
      @Nullable String key,
      String topic,
      String status,
      int attempts,
      Instant heldAt,
      @Nullable String cause,
      long behind,
      boolean discardAsked,
      @Nullable Contents contents) {}

  private static final String ITEMS =
      """
      SELECT h.*, %s,
        (SELECT count(*) FROM waybill.held_event later
         WHERE later.key_id = e.key_id AND later.position > e.position) AS behind
      FROM (SELECT *, count(*) OVER () AS total FROM waybill.held WHERE owner = ? AND %s
            ORDER BY status, position LIMIT ?) h
      JOIN waybill.held_event e USING (position) ORDER BY status, position
      """;

  /** The first held event of each key, up to a limit for each owner. */
  public static Parked list(Systems systems, int limit) throws SQLException {
    String sql = ITEMS.formatted("e.key_id", "status <> 'waiting'");
    return query(systems, sql, row -> read(row, null), List.of(Math.max(1, limit)));
  }

  /** One event, once for each owner that holds it. */
  public static Parked show(Systems systems, UUID id, boolean withPayload) throws SQLException {
    String sql = ITEMS.formatted("e.value, e.header_names, e.header_values", "event_id = ?");
    Parked found =
        query(systems, sql, row -> read(row, contents(row, withPayload)), List.<Object>of(id, 10));
    if (found.events().isEmpty() && found.unchecked().isEmpty()) {
      throw new OperationException("Neither the relay nor a consumer holds event " + id);
    }
    return found;
  }

  private static Parked query(
      Systems systems, String sql, Sql.RowReader<Item> reader, List<Object> afterOwner)
      throws SQLException {
    List<Item> items = new ArrayList<>();
    Map<String, Long> totals = new HashMap<>();
    List<Unreached> unreached =
        Inboxes.visitWithRelay(
            systems,
            (owner, connection) ->
                Rows.stream(
                    connection,
                    sql,
                    Stream.concat(Stream.of(owner), afterOwner.stream()).toList(),
                    0,
                    row -> {
                      items.add(reader.read(row));
                      totals.put(owner, row.getLong("total"));
                    }));
    long total = totals.values().stream().mapToLong(Long::longValue).sum();
    Verdict verdict = Verdict.of(!items.isEmpty(), !unreached.isEmpty());
    return new Parked(verdict, items, total - items.size(), unreached);
  }

  private static Contents contents(ResultSet row, boolean withPayload) throws SQLException {
    byte[][] names = (byte[][]) row.getArray("header_names").getArray();
    byte[][] values = (byte[][]) row.getArray("header_values").getArray();
    List<Message.Header> headers =
        IntStream.range(0, names.length)
            .mapToObj(i -> new Message.Header(new String(names[i], UTF_8), values[i]))
            .toList();
    return Contents.of(row.getBytes("key"), row.getBytes("value"), headers, withPayload);
  }

  private static Item read(ResultSet row, @Nullable Contents contents) throws SQLException {
    return new Item(
        row.getString("owner"),
        row.getObject("event_id", UUID.class),
        row.getString("type"),
        Contents.text(row.getBytes("key")),
        row.getString("topic"),
        row.getString("status"),
        row.getInt("attempts"),
        requireNonNull(Rows.instant(row, "held_at")),
        row.getString("cause"),
        row.getLong("behind"),
        row.getBoolean("discard_asked"),
        contents);
  }
}
