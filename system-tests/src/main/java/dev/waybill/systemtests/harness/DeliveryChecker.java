package dev.waybill.systemtests.harness;

import static dev.waybill.systemtests.harness.TopicReader.header;

import dev.waybill.systemtests.harness.Findings.Kind;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Compares the records that a reader got with what the writers committed. Each key's events are
 * numbered from 1 in commit order, so memory grows with the keys and not with the events.
 */
public final class DeliveryChecker {
  private static final List<String> REQUIRED_HEADERS =
      List.of("id", "ce_specversion", "ce_source", "ce_time", "ce_sequence", "content-type");

  /**
   * An event as its writer made it.
   *
   * @param mark tells it from an event of the same number whose transaction did not commit
   */
  public record Written(String type, String key, long number, long mark, ByteBuffer payload) {}

  /** How many events of one key were committed, and the sum of their marks. */
  public record Committed(long count, long markSum) {}

  private final Function<ConsumerRecord<String, byte[]>, Optional<Written>> identify;
  private final Map<String, KeyHistory> histories = new HashMap<>();
  private final Findings findings = new Findings();
  private long received;

  /** The function gives the event that a record claims to be, if a writer could have made it. */
  public DeliveryChecker(Function<ConsumerRecord<String, byte[]>, Optional<Written>> identify) {
    this.identify = identify;
  }

  public void accept(ConsumerRecord<String, byte[]> record) {
    received++;
    Written event = identify.apply(record).orElse(null);
    if (event == null) {
      findings.add(Kind.INVENTED, 1, place(record));
      return;
    }
    if (!isIntact(record, event)) {
      findings.add(Kind.ALTERED, 1, event.key() + " #" + event.number() + " at " + place(record));
    }
    history(event.key()).arrived(event, header(record, "ce_sequence"), findings);
  }

  public long received() {
    return received;
  }

  /** Whether each key's last event has come, after which no earlier one may. */
  public boolean hasReached(Map<String, Committed> committed) {
    return committed.entrySet().stream()
        .allMatch(key -> history(key.getKey()).highest() >= key.getValue().count());
  }

  public Findings findings(Map<String, Committed> committed) {
    Findings all = findings.copy();
    committed.keySet().forEach(this::history);
    histories.forEach(
        (key, history) -> history.compare(committed.getOrDefault(key, new Committed(0, 0)), all));
    return all;
  }

  private KeyHistory history(String key) {
    return histories.computeIfAbsent(key, KeyHistory::new);
  }

  private static boolean isIntact(ConsumerRecord<String, byte[]> record, Written event) {
    return event.key().equals(record.key())
        && record.topic().endsWith("." + event.type())
        && record.value() != null
        && event.payload().equals(ByteBuffer.wrap(record.value()))
        && event.type().equals(header(record, "ce_type"))
        && header(record, "ce_id").equals(header(record, "id"))
        && REQUIRED_HEADERS.stream().allMatch(name -> record.headers().lastHeader(name) != null);
  }

  private static String place(ConsumerRecord<?, ?> record) {
    return record.topic() + "-" + record.partition() + "@" + record.offset();
  }
}
