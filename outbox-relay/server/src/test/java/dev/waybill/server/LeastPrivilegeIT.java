package dev.waybill.server;

import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.server.access.Cluster;
import dev.waybill.servers.SharedServers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole pipeline, with no more rights than docs/operations.md lists. */
@Tag("slow")
class LeastPrivilegeIT {
  @Test
  void runsOverTlsAndScramWithNoRightToCreateAnything(@TempDir Path dir) throws Exception {
    try (SecuredCluster cluster = new SecuredCluster(dir);
        Pipeline owner =
            new Pipeline(SharedServers.newDatabaseUrl(), cluster.broker.bootstrapServers())) {
      owner.sql("CREATE ROLE relay LOGIN PASSWORD '" + cluster.password + "'");
      String position = "waybill.position." + owner.value("SELECT installation FROM waybill.relay");
      Cluster.await(
          owner
              .admin
              .createTopics(
                  List.of(
                      new NewTopic(position, 1, (short) 1)
                          .configs(Map.of("cleanup.policy", "compact"))))
              .all());
      Map<String, String> settings =
          new HashMap<>(cluster.addUser("relay", "waybill.relay.kafka-properties."));
      settings.put("waybill.relay.database-url", owner.url.substring(0, owner.url.indexOf('?')));
      settings.put("waybill.relay.jdbc-properties.user", "relay");
      settings.put("waybill.relay.jdbc-properties.password", cluster.password);
      settings.put("waybill.relay.kafka", cluster.address);
      settings.put("waybill.topics.prefix", owner.prefix);
      Function<String, List<String>> asRelay =
          command ->
              Stream.concat(
                      Stream.of(command.split(" ", -1)),
                      settings.entrySet().stream().map(setting -> "--" + setting))
                  .toList();
      cluster.allow("relay", ResourceType.TOPIC, owner.prefix, WRITE, DESCRIBE_CONFIGS);
      cluster.allow("relay", ResourceType.TOPIC, "waybill.position.", WRITE, READ);
      cluster.allow("relay", ResourceType.TRANSACTIONAL_ID, "waybill.relay.", WRITE);
      cluster.allow("relay", ResourceType.CLUSTER, "kafka-cluster", DESCRIBE_CONFIGS);
      cluster.allow("relay", ResourceType.GROUP, owner.prefix, DESCRIBE);
      cluster.allow("billing", ResourceType.TOPIC, owner.prefix, READ);
      cluster.allow("billing", ResourceType.GROUP, owner.prefix, READ);
      Map<String, String> billing =
          new HashMap<>(cluster.addUser("billing", "spring.kafka.properties."));
      billing.put("spring.kafka.bootstrap-servers", cluster.address);

      assertThat(Answer.of(asRelay.apply("doctor --json")).list("checks", "level", "name"))
          .contains("FINDING replication", "FINDING privileges", "FINDING topic rights");
      cluster.allow("relay", ResourceType.TOPIC, owner.prefix, READ);
      owner.sql(Answer.of(asRelay.apply("doctor --sql")).out());
      assertThat(Answer.of(asRelay.apply("doctor --json")).list("checks", "level", "name"))
          .contains(
              "OK replication",
              "OK privileges",
              "OK publication",
              "OK topic rights",
              "OK default.replication.factor");

      owner.payMany("april", 100);
      Map<String, String> environment = new HashMap<>();
      settings.forEach((name, value) ->
          environment.put(name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value));
      try (RelayProgram relay = new RelayProgram(List.of("relay"), environment);
          var consumer = Billing.start(owner.url, owner.prefix, billing)) {
        relay.awaitUpAs("LEADER");
        owner.pay("april", "ann");
        UUID unsendable = owner.publish("not a topic", "april", List.of("bob")).getFirst();
        owner.until(parked -> parked.out().contains("\"parked\""), "parked");
        for (String command :
            List.of(
                "parked discard " + unsendable + " --reason typo", "replay --key e1", "actions")) {
          Answer answer = Answer.of(asRelay.apply(command));
          assertThat(answer.exitCode()).as(command + answer.err()).isZero();
        }
        owner.settle();

        assertThat(
                Answer.of(asRelay.apply("verify --json"))
                    .json()
                    .at("/places/billing/ARRIVED")
                    .asInt())
            .isEqualTo(101);
        assertThat(Answer.of(asRelay.apply("status")).exitCode()).isZero();
        assertThat(relay.process.output())
            .doesNotContain(cluster.password, Pipeline.SALARY, "Clean-up failed");
      }
      await()
          .until(
              () -> Answer.of(asRelay.apply("retire")).out(),
              out -> out.contains("owner can now run: DROP PUBLICATION"));
    }
  }
}
