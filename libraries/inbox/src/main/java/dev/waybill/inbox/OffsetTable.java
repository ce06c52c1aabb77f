package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * One consumer's rows in {@code waybill.consumer_offset}. Whoever delivers a partition's events
 * holds its row's lock, so neither a stale instance nor a retry can overtake.
 */
final class OffsetTable {
  private static final String COLUMNS = "topic, partition, next_offset, furthest, topic_id, halted";

  /** The consumer's place in one partition. */
  record Place(long next, long furthest, @Nullable String topicId, @Nullable String halted) {
    static final Place START = new Place(0, 0, null, null);
  }

  private final JdbcTemplate jdbc;
  private final String consumer;
  private final long stallMillis;

  /** Shared by all of a consumer's transactions, so that {@link #lockAll} can stop them. */
  private final String gate;

  OffsetTable(JdbcTemplate jdbc, String consumer, Duration stallTimeout) {
    this.stallMillis = Math.min(stallTimeout.toMillis(), Integer.MAX_VALUE);
    this.gate =
        """
        (SELECT pg_advisory_xact_lock_shared(hashtext('waybill.consumer'), hashtext(?)),
                set_config('idle_in_transaction_session_timeout', '%s', true)) gate
        """
            .formatted(stallMillis);
    this.jdbc = jdbc;
    this.consumer = consumer;
  }

  Map<TopicPartition, Place> read() {
    return places(
        "SELECT %s FROM waybill.consumer_offset WHERE consumer = ?".formatted(COLUMNS), consumer);
  }

  @Nullable String haltedReason() {
    return jdbc.queryForObject(
        "SELECT min(halted) FROM waybill.consumer_offset WHERE consumer = ?",
        String.class,
        consumer);
  }

  /** Locks the rows until the transaction ends, in one order for everyone, and creates any new. */
  Map<TopicPartition, Place> lock(Collection<TopicPartition> partitions) {
    return places(
        """
        INSERT INTO waybill.consumer_offset AS o (consumer, topic, partition)
        SELECT ?, topic, partition
        FROM %s, unnest(?::text[], ?::int[]) AS wanted (topic, partition)
        ORDER BY topic, partition
        ON CONFLICT (consumer, topic, partition) DO UPDATE SET next_offset = o.next_offset
        RETURNING %s
        """
            .formatted(gate, COLUMNS),
        consumer,
        consumer,
        topics(partitions),
        numbers(partitions));
  }

  /**
   * For an instance that takes partitions over. None of PostgreSQL's timeouts ends a session whose
   * client froze inside a statement, such as a COPY. So this ends those that have stalled, and
   * makes this transaction fail rather than wait for ever on one that is still to be found out.
   */
  void endStalledStatements() {
    jdbc.queryForList("SELECT set_config('lock_timeout', ?, true)", Long.toString(stallMillis));
    jdbc.queryForList(
        """
        SELECT pg_terminate_backend(a.pid)
        FROM pg_stat_activity a JOIN pg_locks gate ON gate.pid = a.pid
        WHERE a.datname = current_database() AND a.usename = current_user
          AND a.state = 'active' AND a.wait_event_type = 'Client'
          AND a.query_start < clock_timestamp() - ? * interval '1 ms'
          AND gate.locktype = 'advisory' AND gate.objsubid = 2
          AND gate.classid = hashtext('waybill.consumer')::oid AND gate.objid = hashtext(?)::oid
        """,
        stallMillis,
        consumer);
  }

  /** Waits for every instance's transaction, and keeps new ones out until this one ends. */
  void lockAll() {
    jdbc.queryForList(
        "SELECT pg_advisory_xact_lock(hashtext('waybill.consumer'), hashtext(?))", consumer);
  }

  /** Whether this transaction is now the only one to work on the consumer's held events. */
  boolean tryLockHeldEvents() {
    String sql =
        """
        SELECT pg_try_advisory_xact_lock(hashtext('waybill.held'), hashtext(?))
        FROM %s
        """
            .formatted(gate);
    return Boolean.TRUE.equals(jdbc.queryForObject(sql, Boolean.class, consumer, consumer));
  }

  void advance(Map<TopicPartition, Long> next) {
    jdbc.update(
        """
        UPDATE waybill.consumer_offset o
        SET next_offset = n.next, furthest = greatest(furthest, n.next), updated_at = now()
        FROM unnest(?::text[], ?::int[], ?::bigint[]) AS n (topic, partition, next)
        WHERE consumer = ? AND o.topic = n.topic AND o.partition = n.partition
          AND next_offset < n.next
        """,
        topics(next.keySet()),
        numbers(next.keySet()),
        next.values().toArray(Long[]::new),
        consumer);
  }

  void markReadable(Map<TopicPartition, String> topicIds) {
    jdbc.update(
        """
        UPDATE waybill.consumer_offset o SET topic_id = n.id, halted = NULL, resume_offset = NULL
        FROM unnest(?::text[], ?::int[], ?::text[]) AS n (topic, partition, id)
        WHERE consumer = ? AND o.topic = n.topic AND o.partition = n.partition
        """,
        topics(topicIds.keySet()),
        numbers(topicIds.keySet()),
        topicIds.values().toArray(String[]::new),
        consumer);
  }

  void markHalted(TopicPartition partition, String reason, long resumeOffset) {
    jdbc.update(
        """
        UPDATE waybill.consumer_offset SET halted = ?, resume_offset = ?
        WHERE consumer = ? AND topic = ? AND partition = ?
        """,
        reason,
        resumeOffset,
        consumer,
        partition.topic(),
        partition.partition());
  }

  /** Returns the number of partitions that were halted. */
  int acceptLoss() {
    return requireNonNull(
        jdbc.queryForObject("SELECT waybill.accept_loss(?)", Integer.class, consumer));
  }

  void clear() {
    jdbc.update("DELETE FROM waybill.consumer_offset WHERE consumer = ?", consumer);
  }

  private Map<TopicPartition, Place> places(String sql, Object... arguments) {
    var places = new HashMap<TopicPartition, Place>();
    jdbc.query(
        sql,
        row -> {
          places.put(
              new TopicPartition(row.getString(1), row.getInt(2)),
              new Place(row.getLong(3), row.getLong(4), row.getString(5), row.getString(6)));
        },
        arguments);
    return places;
  }

  private static String[] topics(Collection<TopicPartition> partitions) {
    return partitions.stream().map(TopicPartition::topic).toArray(String[]::new);
  }

  private static int[] numbers(Collection<TopicPartition> partitions) {
    return partitions.stream().mapToInt(TopicPartition::partition).toArray();
  }
}
