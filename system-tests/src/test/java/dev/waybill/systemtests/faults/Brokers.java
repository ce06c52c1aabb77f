package dev.waybill.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.Wait;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.config.ConfigResource;

/** What an operator does to a rig's Kafka cluster. */
record Brokers(Rig rig) {
  <T> T call(FailableFunction<Admin, T, Exception> request) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", rig.kafka()))) {
      return Failable.apply(request, admin);
    }
  }

  void deleteTopic(String topic) {
    call(admin -> admin.deleteTopics(List.of(topic)).all().get());
  }

  /** Aborts its open transaction, as the coordinator does when one times out. */
  void fenceRelay() {
    String id = "waybill.relay." + new RelayRow(rig).installation();
    call(admin -> admin.fenceProducers(List.of(id)).all().get());
  }

  /** Returns once the broker has taken the value up. */
  void configure(String topic, String name, String value) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    var change = new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
    call(admin -> admin.incrementalAlterConfigs(Map.of(resource, List.of(change))).all().get());
    Wait.until(
        name + " of " + topic,
        () ->
            call(admin -> admin.describeConfigs(List.of(resource)).all().get())
                .get(resource)
                .get(name)
                .value()
                .equals(value));
  }

  /** The state of the relay's producer, as its transaction coordinator has it. */
  TransactionDescription relayProducer() {
    String installation = new RelayRow(rig).installation();
    return call(admin -> {
      List<String> ids =
          admin.listTransactions().all().get().stream()
              .map(TransactionListing::transactionalId)
              .filter(id -> id.contains(installation))
              .toList();
      assertThat(ids).hasSize(1);
      return admin.describeTransactions(ids).description(ids.getFirst()).get();
    });
  }
}
