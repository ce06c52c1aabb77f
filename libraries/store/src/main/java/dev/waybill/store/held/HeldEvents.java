package dev.waybill.store.held;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.store.Message;
import dev.waybill.store.Message.Header;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One owner's held events: a queue for each key, whose first event is due, backing off or parked.
 * Every method works in the connection's transaction. The owner must make sure that only one thread
 * at a time works on a key.
 */
public final class HeldEvents {
  /** The owner's name that the relay uses. No consumer may have it. */
  public static final String RELAY = "relay";

  private final String owner;

  public HeldEvents(String owner) {
    this.owner = owner;
  }

  public boolean isEmpty(Connection connection) throws SQLException {
    String sql = "SELECT FROM waybill.held_key WHERE owner = ? LIMIT 1";
    return Sql.query(connection, sql, _ -> true, owner).isEmpty();
  }

  /** Those of the keys that have events held. New events of such a key must be held too. */
  public Set<HeldKey> among(Connection connection, Collection<HeldKey> keys) throws SQLException {
    List<HeldKey> asked = List.copyOf(keys);
    String sql =
        """
        SELECT number FROM unnest(?::text[], ?::bytea[]) WITH ORDINALITY AS asked (topic, key, number)
        JOIN waybill.held_key k ON k.owner = ? AND k.topic = asked.topic AND k.key_hash = sha256(asked.key)
        """;
    return new HashSet<>(
        Sql.query(
            connection,
            sql,
            row -> asked.get(row.getInt(1) - 1),
            asked.stream().map(HeldKey::topic).toArray(String[]::new),
            asked.stream().map(HeldKey::bytes).toArray(byte[][]::new),
            owner));
  }

  /**
   * Puts each event at the end of its key's queue. A key that was not held is due at once.
   *
   * @param stamp the Kafka transaction that this depends on, if any: see {@link Stamps}
   */
  public void hold(Connection connection, List<Delivery> deliveries, @Nullable Long stamp)
      throws SQLException {
    String[] topics = deliveries.stream().map(Delivery::topic).toArray(String[]::new);
    byte[][] keys = deliveries.stream().map(d -> d.key().bytes()).toArray(byte[][]::new);
    Sql.execute(
        connection,
        """
        INSERT INTO waybill.held_key (owner, topic, key_hash, due_at)
        SELECT ?, topic, sha256(key), now() FROM unnest(?::text[], ?::bytea[]) AS new (topic, key)
        ON CONFLICT DO NOTHING
        """,
        owner,
        topics,
        keys);
    List<Message> messages = deliveries.stream().map(Delivery::message).toList();
    // Arrays cannot be ragged, so the headers come flat, and are grouped again by their event.
    List<Header> headers = messages.stream().flatMap(m -> m.headers().stream()).toList();
    int[] headerOwners = new int[headers.size()];
    for (int event = 0, next = 0; event < messages.size(); event++) {
      for (int left = messages.get(event).headers().size(); left > 0; left--) {
        headerOwners[next++] = event + 1;
      }
    }
    Sql.execute(
        connection,
        """
        INSERT INTO waybill.held_event (key_id, event_id, type, key, value, header_names,
          header_values, source_partition, source_offset, source_timestamp, maybe_duplicate, held_in)
        SELECT (SELECT id FROM waybill.held_key k
                WHERE k.owner = ? AND k.topic = e.topic AND k.key_hash = sha256(e.held_key)),
          e.id, e.type, e.key, e.value, coalesce(h.names, '{}'), coalesce(h.vals, '{}'),
          e.source_partition, e.source_offset, e.source_timestamp, e.maybe_duplicate, ?::bigint
        FROM unnest(?::text[], ?::bytea[], ?::uuid[], ?::text[], ?::bytea[], ?::bytea[], ?::int[], ?::bigint[],
                    ?::bigint[], ?::boolean[])
          WITH ORDINALITY AS e (topic, held_key, id, type, key, value, source_partition, source_offset,
                                source_timestamp, maybe_duplicate, number)
        LEFT JOIN (
          SELECT number, array_agg(name ORDER BY place) AS names, array_agg(value ORDER BY place) AS vals
          FROM unnest(?::int[], ?::bytea[], ?::bytea[]) WITH ORDINALITY AS h (number, name, value, place)
          GROUP BY number) h USING (number)
        ORDER BY e.number
        """,
        owner,
        stamp,
        topics,
        keys,
        messages.stream().map(Message::id).toArray(UUID[]::new),
        messages.stream().map(Message::type).toArray(String[]::new),
        messages.stream().map(Message::key).toArray(byte[][]::new),
        messages.stream().map(Message::value).toArray(byte[][]::new),
        deliveries.stream().mapToInt(Delivery::partition).toArray(),
        deliveries.stream().mapToLong(Delivery::offset).toArray(),
        deliveries.stream().mapToLong(Delivery::timestamp).toArray(),
        deliveries.stream().map(Delivery::maybeDuplicate).toArray(Boolean[]::new),
        headerOwners,
        headers.stream().map(h -> h.name().getBytes(UTF_8)).toArray(byte[][]::new),
        headers.stream().map(Header::value).toArray(byte[][]::new));
  }

  /**
   * Records that the first event of each key failed.
   *
   * @param cause must not quote the payload
   * @param retryAfter null to park the event until an operator asks for a retry
   */
  public void fail(
      Connection connection, Collection<HeldKey> keys, String cause, @Nullable Duration retryAfter)
      throws SQLException {
    Sql.execute(
        connection,
        """
        UPDATE waybill.held_key k
        SET attempts = attempts + 1, cause = ?, due_at = clock_timestamp() + ?::bigint * interval '1 ms'
        FROM unnest(?::text[], ?::bytea[]) AS failed (topic, key)
        WHERE k.owner = ? AND k.topic = failed.topic AND k.key_hash = sha256(failed.key)
        """,
        cause,
        retryAfter == null ? null : retryAfter.toMillis(),
        keys.stream().map(HeldKey::topic).toArray(String[]::new),
        keys.stream().map(HeldKey::bytes).toArray(byte[][]::new),
        owner);
  }

  /** The first events of the keys that are due, each key's in order. */
  public List<HeldEvent> due(Connection connection, int maxEvents, long maxBytes)
      throws SQLException {
    return Sql.query(
        connection,
        """
        SELECT * FROM (
          SELECT *, sum(size) OVER (ORDER BY due_at, key_id, position) - size AS bytes_before
          FROM (
            SELECT k.topic, k.attempts, k.due_at, e.*,
              coalesce(octet_length(e.key), 0) + coalesce(octet_length(e.value), 0)
                + (SELECT coalesce(sum(octet_length(h)), 0) FROM unnest(e.header_names || e.header_values) h) AS size
            FROM (SELECT * FROM waybill.held_key WHERE owner = ? AND due_at <= now() ORDER BY due_at, id) k
            CROSS JOIN LATERAL (
              SELECT * FROM waybill.held_event WHERE key_id = k.id ORDER BY position LIMIT ?) e
            ORDER BY k.due_at, k.id, e.position LIMIT ?) first) sized
        WHERE bytes_before < ? ORDER BY due_at, key_id, position
        """,
        HeldEvents::read,
        owner,
        maxEvents,
        maxEvents,
        maxBytes);
  }

  /** Removes delivered events. The next of each key is due at once, with no attempts used. */
  public void release(Connection connection, long[] positions) throws SQLException {
    String sql = "DELETE FROM waybill.held_event WHERE position = ANY (?) RETURNING key_id";
    moveOn(connection, Sql.query(connection, sql, row -> row.getLong(1), (Object) positions));
  }

  /** Carries out the discards that operators have asked for, keeping each event whole. */
  public int discardAsAsked(Connection connection) throws SQLException {
    record Discarded(long keyId, boolean wasFirst) {}
    List<Discarded> discarded =
        Sql.query(
            connection,
            """
            WITH gone AS (
              DELETE FROM waybill.held_event e USING waybill.held_key k
              WHERE e.discard_asked AND k.id = e.key_id AND k.owner = ? RETURNING k.owner, k.topic, e.*),
            kept AS (
              INSERT INTO waybill.discarded_event (owner, topic, event_id, type, key, value, header_names, header_values)
              SELECT owner, topic, event_id, type, key, value, header_names, header_values FROM gone)
            SELECT key_id, position = (SELECT min(position) FROM waybill.held_event WHERE key_id = gone.key_id)
            FROM gone
            """,
            row -> new Discarded(row.getLong(1), row.getBoolean(2)),
            owner);
    moveOn(
        connection, discarded.stream().filter(Discarded::wasFirst).map(Discarded::keyId).toList());
    return discarded.size();
  }

  /** Forgets all that the owner holds or has discarded, before it reads everything again. */
  public void clear(Connection connection) throws SQLException {
    Sql.execute(
        connection,
        """
        WITH keys AS (DELETE FROM waybill.held_key WHERE owner = ? RETURNING id),
        events AS (DELETE FROM waybill.held_event WHERE key_id IN (SELECT id FROM keys))
        DELETE FROM waybill.discarded_event WHERE owner = ?
        """,
        owner,
        owner);
  }

  /** For keys that have lost their first event. */
  static void moveOn(Connection connection, List<Long> keyIds) throws SQLException {
    dropIfEmpty(connection, keyIds);
    if (!keyIds.isEmpty()) {
      Sql.execute(
          connection,
          "UPDATE waybill.held_key SET attempts = 0, cause = NULL, due_at = now() WHERE id = ANY"
              + " (?)",
          (Object) keyIds.toArray(Long[]::new));
    }
  }

  static void dropIfEmpty(Connection connection, List<Long> keyIds) throws SQLException {
    if (!keyIds.isEmpty()) {
      Sql.execute(
          connection,
          """
          DELETE FROM waybill.held_key k
          WHERE id = ANY (?) AND NOT EXISTS (SELECT FROM waybill.held_event WHERE key_id = k.id)
          """,
          (Object) keyIds.toArray(Long[]::new));
    }
  }

  private static HeldEvent read(ResultSet row) throws SQLException {
    Object[] names = (Object[]) row.getArray("header_names").getArray();
    Object[] values = (Object[]) row.getArray("header_values").getArray();
    List<Header> headers = new ArrayList<>(names.length);
    for (int i = 0; i < names.length; i++) {
      headers.add(new Header(new String((byte[]) names[i], UTF_8), (byte[]) values[i]));
    }
    Message message =
        new Message(
            row.getObject("event_id", UUID.class),
            row.getString("type"),
            row.getBytes("key"),
            row.getBytes("value"),
            headers);
    return new HeldEvent(
        row.getLong("position"),
        row.getInt("attempts"),
        new Delivery(
            row.getString("topic"),
            row.getInt("source_partition"),
            row.getLong("source_offset"),
            row.getLong("source_timestamp"),
            row.getBoolean("maybe_duplicate"),
            message));
  }
}
