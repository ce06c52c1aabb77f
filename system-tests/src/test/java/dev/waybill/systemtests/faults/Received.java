package dev.waybill.systemtests.faults;

import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.TopicReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads events that are not the ledger's. */
final class Received {
  private Received() {}

  /** All of the topic's records, once it has at least that many. */
  static List<ConsumerRecord<String, byte[]>> from(Rig rig, String topic, int count) {
    List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
    try (var reader = new TopicReader(rig.kafka(), List.of(topic), records::add)) {
      reader.readUntil(count + " records in " + topic, () -> records.size() >= count);
      reader.readToEnd();
    }
    return records;
  }
}
